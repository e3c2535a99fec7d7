#include "commands/host_main.hpp"

int main(int count, char** words) { return amazons::host::host_main(count, words); }
