__kernel void k(__global int *a) {
  int b = get_group_id(2) * 16 + get_local_id(0);
  a[b] = work_group_all(b) != 0;
}
