// Appends a record and then its length to each work-item's journal, ordered by fences.
void append(volatile __global uint *journal, uint record) {
  uint length = journal[0] & 3u;
  read_mem_fence(CLK_GLOBAL_MEM_FENCE);
  journal[1 + length] = record;
  write_mem_fence(CLK_GLOBAL_MEM_FENCE);
  journal[0] = length + 1u;
}

__kernel void write_journal(volatile __global uint *journals, uint stamp) {
  __local uint header[1];
  if (get_local_id(0) == 0)
    header[0] = stamp << 8 | (uint)get_group_id(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  volatile __global uint *journal = journals + 5 * get_global_id(0);
  append(journal, header[0]);
  mem_fence(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
  append(journal, get_local_id(0));
}
