kernel void k(global int *a, float b) {
  atomic_compare_exchange_weak_explicit((__global atomic_float *)a, &b, 0, memory_order_relaxed,
                                        memory_order_relaxed, memory_scope_work_group);
}
