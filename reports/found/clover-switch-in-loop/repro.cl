__kernel void k(__global int *a) {
  while (get_local_id(0) / get_local_size(0));
  a += get_global_id(0);
  for (int b = 8; b != 5;) switch (b) {
    case 8:
      b = 1;
      break;
    case 1:
      *a = b = 5;
    }
}
