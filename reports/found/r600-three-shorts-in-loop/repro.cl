struct S {
  int m;
  int m1;
};
__kernel void k(__global struct S *a) {
  bool m1 = false;
  for (int b = 0; b < 2; b++) {
    ((__global ushort3 *)a)[get_global_id(0)] += (ushort3)0;
    int c = {a->m};
    m1 = m1 || c;
  }
  a->m1 = m1;
}
