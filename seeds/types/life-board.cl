// Steps the Game of Life on a small board of bools.
#define SIDE 4

int neighbours(bool board[SIDE][SIDE], int y, int x) {
  int count = -board[y][x];
  for (int dy = SIDE - 1; dy <= SIDE + 1; dy++)
    for (int dx = SIDE - 1; dx <= SIDE + 1; dx++)
      count += board[(y + dy) % SIDE][(x + dx) % SIDE];
  return count;
}

__kernel void life_step(__global ushort *boards, ushort toggle) {
  size_t id = get_global_id(0);
  bool board[SIDE][SIDE];
  for (int i = 0; i < SIDE * SIDE; i++)
    board[i / SIDE][i % SIDE] = (boards[id] ^ toggle) & (1 << i);
  ushort next = 0;
  for (int i = 0; i < SIDE * SIDE; i++) {
    int count = neighbours(board, i / SIDE, i % SIDE);
    bool alive = count == 3 || (count == 2 && board[i / SIDE][i % SIDE]);
    next |= alive << i;
  }
  boards[id] = next;
}
