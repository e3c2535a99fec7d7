// A hand-in that does not compile.
int main(void) { return best_move; }
