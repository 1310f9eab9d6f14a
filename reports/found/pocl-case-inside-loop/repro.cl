kernel void k(int a) {
  barrier(CLK_LOCAL_MEM_FENCE);
  switch (a)
  default:
    for (; a < get_local_size(0); a++) case 1:;
}
