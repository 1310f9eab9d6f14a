__kernel void k(__global float4 *a, int b, int run_body) {
  if (!run_body) return;
  *a += (char)(*a).s0 > 0 ? (char)b : 1;
}
