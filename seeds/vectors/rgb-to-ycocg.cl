// Converts packed RGB bytes to YCoCg, and to a saturated preview.
short3 to_ycocg(uchar3 rgb) {
  short3 c = convert_short3(rgb);
  short3 result;
  result.y = c.x - c.z;
  short middle = c.z + result.y / 2;
  result.z = c.y - middle;
  result.x = middle + result.z / 2;
  return result;
}

__kernel void rgb_to_ycocg(__global const uchar *rgb, __global short3 *planes,
                           __global uchar *preview, char bias) {
  size_t id = get_global_id(0);
  for (size_t i = 2 * id; i < 2 * id + 2; i++) {
    short3 colour = to_ycocg(vload3(i, rgb));
    planes[i] = colour;
    colour.yz += (short2)(128 + bias);
    vstore3(convert_uchar3_sat(colour.zyx), i, preview);
  }
}
