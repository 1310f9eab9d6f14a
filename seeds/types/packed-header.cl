// Ages packed packet headers and recomputes their checksums.
typedef struct __attribute__((packed)) {
  uchar hops;
  uint address;
  ushort length;
  ulong stamp;
  uchar checksum;
} Header;

uchar checksum_of(const Header *header) {
  const uchar *bytes = (const uchar *)header;
  uchar sum = 0;
  for (size_t i = 0; i + 1 < sizeof(Header); i++)
    sum += bytes[i];
  return ~sum;
}

__kernel void forward_packets(__global Header *headers, uint gateway, ulong now) {
  __global Header *stored = headers + get_global_id(0);
  Header header = *stored;
  if (header.hops++ == 0)
    header.address = gateway;
  header.stamp = now - header.length;
  header.checksum = checksum_of(&header);
  *stored = header;
}
