#include "adapter_main.hpp"

int main(int count, char** words) { return amazons::adapters::adapter_main(count, words); }
