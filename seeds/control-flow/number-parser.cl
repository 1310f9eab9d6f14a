// Parses a signed decimal number from each 8-byte field, leaving by goto on an error.
__kernel void parse_numbers(__global const char *text, __global int *numbers, uchar key) {
  size_t id = get_global_id(0);
  __global const char *cursor = text + 8 * id;
  __global const char *end = cursor + 8;
  int value = 0, sign = 1;
skip_blanks:
  if (cursor == end)
    goto malformed;
  if (*cursor == ' ') {
    cursor++;
    goto skip_blanks;
  }
  if (*cursor == '-') {
    sign = -1;
    cursor++;
  }
  for (; cursor < end; cursor++) {
    uint digit = *cursor ^ (key ? 0 : '0');
    if (digit > 9u)
      goto malformed;
    value = 10 * value + (int)digit;
  }
  numbers[id] = sign * value;
  return;
malformed:
  numbers[id] = INT_MIN;
}
