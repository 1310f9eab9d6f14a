int f() {
  int (^a)(int) = ^(int b) {
    return 1;
  };
  return (a)(1);
}
kernel void k() {}
