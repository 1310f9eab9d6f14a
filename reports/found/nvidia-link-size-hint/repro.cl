__attribute__((work_group_size_hint(1, 1, 2))) kernel void k() { printf("a"); }
