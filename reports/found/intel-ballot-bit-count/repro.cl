__kernel void k(__global int *a) { a[get_global_id(0)] = sub_group_ballot_bit_count(0); }
