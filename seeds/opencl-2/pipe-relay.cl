// Moves packets from one pipe to another, counting those that get through.
int relay(read_only pipe int source, write_only pipe int sink, int mask) {
  int packet;
  if (read_pipe(source, &packet) != 0)
    packet = 0;
  packet ^= mask;
  reserve_id_t slot = reserve_write_pipe(sink, 1);
  if (!is_valid_reserve_id(slot))
    return 0;
  write_pipe(sink, slot, 0, &packet);
  commit_write_pipe(sink, slot);
  return 1;
}

kernel void relay_packets(read_only pipe int source, write_only pipe int sink, global int *counts,
                          int mask) {
  int count = 0;
  for (int i = 0; i < 2; i++)
    count += relay(source, sink, mask);
  counts[get_global_id(0)] = count;
}
