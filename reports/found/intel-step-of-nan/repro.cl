__kernel void k(__global int *a) { a[get_global_id(0)] = step(0, as_float(a[get_global_id(0)])); }
