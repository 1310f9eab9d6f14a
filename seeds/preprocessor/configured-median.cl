// Takes the median of three vectors whose width and order are chosen by the preprocessor.
#ifndef WIDTH
#define WIDTH 2
#endif
#if WIDTH == 1
typedef int Lane;
#elif WIDTH == 2 && defined(__OPENCL_VERSION__)
typedef int2 Lane;
#else
typedef int4 Lane;
#endif

#define ORDER(a, b)                                                                                \
  do {                                                                                             \
    Lane lower = min(a, b);                                                                        \
    b = max(a, b);                                                                                 \
    a = lower;                                                                                     \
  } while (0)

__kernel void median_of_three(__global const Lane *input, __global Lane *output, int mask) {
  size_t id = get_global_id(0);
  Lane a = input[id], b = input[id + 1] ^ mask, c = input[id + 2];
  ORDER(a, b);
  ORDER(b, c);
#ifndef KEEP_LOWER
  ORDER(a, b);
#endif
  output[id] = b;
}
#undef ORDER
