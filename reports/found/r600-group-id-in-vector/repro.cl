__kernel void k(__global int *a) {
  *a = 0;
  a[1] = get_group_id(0);
}
