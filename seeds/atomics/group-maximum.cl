// Finds each group's largest value, and counts those equal to it, with relaxed atomics.
__kernel void group_maximum(__global const int *values, __global int2 *results, int floor_value) {
  __local atomic_int largest;
  __local atomic_int ties;
  int value = values[get_global_id(0)];
  if (get_local_id(0) == 0) {
    atomic_init(&largest, floor_value);
    atomic_init(&ties, 0);
  }
  work_group_barrier(CLK_LOCAL_MEM_FENCE);
  atomic_fetch_max_explicit(&largest, value, memory_order_relaxed, memory_scope_work_group);
  work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_group);
  int best = atomic_load_explicit(&largest, memory_order_relaxed, memory_scope_work_group);
  if (value == best)
    atomic_fetch_add_explicit(&ties, 1, memory_order_relaxed, memory_scope_work_group);
  work_group_barrier(CLK_LOCAL_MEM_FENCE);
  int count = atomic_load_explicit(&ties, memory_order_relaxed, memory_scope_work_group);
  results[get_global_id(0)] = (int2)(best, count);
}
