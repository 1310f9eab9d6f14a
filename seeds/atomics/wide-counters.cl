// Totals packet sizes and keeps the largest flow, with 64-bit atomics.
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

kernel void count_packets(global const uint2 *packets, volatile global ulong *counters, uint header) {
  local ulong bytes;
  uint2 packet = packets[get_global_id(0)];
  if (get_local_id(0) == 0)
    bytes = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atom_add(&bytes, (ulong)packet.x + header);
  atom_max(&counters[1], upsample(packet.x, packet.y));
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0) {
    atom_add(&counters[0], bytes);
    atom_inc(&counters[2]);
  }
}
