// Gathers two columns of a table with strided copies and compares them.
__kernel void compare_columns(__global const short *table, __global int *scores,
                              __local short *scratch, uchar extra_columns) {
  size_t stride = 2 + extra_columns;
  __local short *second = scratch + 8;
  event_t events[2];
  events[0] = async_work_group_strided_copy(scratch, table, 8, stride, 0);
  events[1] = async_work_group_strided_copy(second, table + 1, 8, stride, 0);
  wait_group_events(2, events);
  int score = 0;
  for (size_t row = 0; row <= (get_local_id(0) & 7); row++) {
    score += scratch[row] - second[row];
  }
  scores[get_global_id(0)] = score;
}
