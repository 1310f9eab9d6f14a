__attribute__((used)) kernel void k(uint a, int b, int run_body) {
  if (!run_body) return;
}
