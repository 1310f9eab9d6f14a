kernel void k(global short8 *a, uint4 b) {
  *a = shuffle((short16)(((short3)0), ((short3)0), ((short8)1), (0), 0),
               convert_ushort8(b.s01230123));
}
