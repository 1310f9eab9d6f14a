struct S {
  struct {
    int m[3];
  } m1;
};
struct S1 {
  struct S m2[3];
};
kernel void k() {
  int3 a[16] = {0};
  __attribute__((aligned(128))) struct S1 b;
  (get_global_id(0) + (uint8)(0, 1, 2, 3, 4, 5, 6, 7)).s0;
}
