// The rules for a Botzone bot that plays its first legal move. It is both C and C++.
#pragma once

static int board[8][8];  // 1 and 2 are the sides' amazons, and 3 is an arrow.

static void set_up(void) {
  board[0][2] = board[2][0] = board[5][0] = board[7][2] = 1;
  board[0][5] = board[2][7] = board[5][7] = board[7][5] = 2;
}

static void play(const int* move) {
  if (move[0] < 0) return;
  board[move[2]][move[3]] = board[move[0]][move[1]];
  board[move[0]][move[1]] = 0;
  board[move[4]][move[5]] = 3;
}

// One step, and the arrow back to where it came from.
static void choose(int side, int* move) {
  for (int i = 0; i < 8 * 8 * 9; ++i) {
    const int x = i / 72;
    const int y = i / 9 % 8;
    const int to_x = x + i % 3 - 1;
    const int to_y = y + i / 3 % 3 - 1;
    if (board[x][y] != side || (to_x | to_y) & ~7 || board[to_x][to_y] != 0) continue;
    move[0] = move[4] = x;
    move[1] = move[5] = y;
    move[2] = to_x;
    move[3] = to_y;
    return;
  }
}
