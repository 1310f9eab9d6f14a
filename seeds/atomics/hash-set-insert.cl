// Inserts keys into an open-addressed set with explicit memory orders.
bool insert(global atomic_uint *slots, uint key) {
  for (uint probe = 0; probe < 16u; probe++) {
    global atomic_uint *slot = &slots[(key * 2654435761u + probe) & 255u];
    uint found = atomic_load_explicit(slot, memory_order_acquire, memory_scope_device);
    if (found == 0u &&
        atomic_compare_exchange_strong_explicit(slot, &found, key, memory_order_acq_rel,
                                                memory_order_acquire, memory_scope_device))
      return true;
    if (found == key)
      break;
  }
  return false;
}

kernel void insert_keys(global const uint *keys, global atomic_uint *slots, global atomic_int *size,
                        uint salt) {
  uint key = (keys[get_global_id(0)] + salt) | 1u;
  if (insert(slots, key))
    atomic_fetch_add(size, 1);
}
