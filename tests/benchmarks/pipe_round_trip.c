/* Sends a line to a child and back, as often as the argument says: the least that a move can cost.
 */
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int count, char** words) {
  char line[64] = "bestmove d1-d7/g7\n";
  int there[2];
  int back[2];
  if (count != 2 || pipe(there) != 0 || pipe(back) != 0) return 1;
  if (fork() == 0) {
    close(there[1]);
    while (read(there[0], line, sizeof line) > 0) {
      if (write(back[1], line, 18) < 0) return 1;
    }
    return 0;
  }
  for (long left = strtol(words[1], NULL, 10); left > 0; --left) {
    if (write(there[1], line, 18) < 0 || read(back[0], line, sizeof line) <= 0) return 1;
  }
  close(there[1]);
  return wait(NULL) < 0;
}
