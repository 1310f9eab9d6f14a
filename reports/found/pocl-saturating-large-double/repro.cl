__kernel void k(__global ulong16 *a) {
  if (get_global_id(0) == 0)
    *a = convert_ulong16_sat(
        (double16)(1, 1, 1, (0), 1, (0), 1, (0), 1, (INFINITY), 1, (0), 1, 1, 1, (0)));
}
