// Smooths samples with saturating fixed-point arithmetic.
short2 smooth(short2 before, short2 here, short2 after) {
  return rhadd(hadd(before, after), here);
}

__kernel void fixed_point_filter(__global const short2 *samples, __global short2 *filtered,
                                 __global uint *activity, short gain, uchar stride) {
  int id = get_global_id(0);
  int at = mad24(id & 0xff, (int)stride, 1);
  short2 mean = smooth(samples[at - 1], samples[at], samples[at + 1]);
  short2 detail = sub_sat(samples[at], mean);
  filtered[id] = mad_sat(detail, (short2)gain, mean);
  ushort2 size = abs(detail);
  activity[id] = mul24((uint)(size.x >> 1), (uint)rotate(size.y, (ushort)3));
}
