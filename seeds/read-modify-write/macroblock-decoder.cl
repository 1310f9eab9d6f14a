// Decodes one slice of a toy video format for each work-item, into pixels packed four to a word.
#define BLOCK 4
#define BLOCK_AREA (BLOCK * BLOCK)
#define SLICE_BLOCKS 3
#define SLICE_WIDTH (SLICE_BLOCKS * BLOCK)
#define SLICE_WORDS (SLICE_WIDTH * BLOCK / 4)
#define STREAM_WORDS 32
#define STREAM_BITS (STREAM_WORDS * 32u)
#define MAX_QUANT 29

#define LOW_BITS(count) ((1u << (count)) - 1u)
#define CLIP_PIXEL(value) clamp((int)(value), 0, 255)
#define AVERAGE(a, b) (((a) + (b) + 1) >> 1)
#define PIXEL_INDEX(x, y) ((y) * SLICE_WIDTH + (x))

// The layout of a block's descriptor word.
#define MODE_SHIFT 0u
#define MODE_BITS 3u
#define QUANT_SHIFT 3u
#define QUANT_BITS 5u
#define COUNT_SHIFT 8u
#define COUNT_BITS 5u
#define MOTION_SHIFT 13u
#define MOTION_BITS 4u
#define STRENGTH_SHIFT 17u
#define STRENGTH_BITS 2u

#define GET(word, FIELD) get_field(word, FIELD##_SHIFT, FIELD##_BITS)
#define SET(word, FIELD, value) set_field(word, FIELD##_SHIFT, FIELD##_BITS, value)

enum Mode { MODE_FLAT, MODE_LEFT, MODE_RAMP, MODE_MOTION, MODE_SKIP };

enum Status { STATUS_OVERRUN = 1, STATUS_BAD_CODE = 2, STATUS_BAD_RUN = 4, STATUS_DONE = 8 };

typedef struct {
  __global const uint *words;
  uint position;
  uint scrambler;
  uint errors;
} BitReader;

typedef struct {
  short x;
  short y;
} Motion;

typedef struct {
  int mode;
  int quant;
  int coded;
  Motion motion;
  int residual[BLOCK_AREA];
} Block;

typedef struct {
  uint status;
  uint checksum;
  uint mode_counts;
  uint descriptors[SLICE_BLOCKS];
} SliceInfo;

__constant uchar scan_order[BLOCK_AREA] = {0, 4, 1, 2, 5, 8, 12, 9, 6, 3, 7, 10, 13, 14, 11, 15};
__constant uchar step_sizes[6] = {8, 9, 10, 11, 13, 14};

// Fields and pixels, packed in global words.

uint get_field(__global const uint *word, uint shift, uint bits) {
  return (*word >> shift) & LOW_BITS(bits);
}

void set_field(__global uint *word, uint shift, uint bits, uint value) {
  uint mask = LOW_BITS(bits) << shift;
  uint old = *word;
  *word = (old & ~mask) | ((value << shift) & mask);
}

void raise_flags(__global uint *word, uint flags) {
  *word |= flags;
}

void count_mode(__global uint *counts, int mode) {
  uint shift = 4u * (uint)mode;
  set_field(counts, shift, 4u, get_field(counts, shift, 4u) + 1u);
}

int get_pixel(__global const uint *plane, int x, int y) {
  int index = PIXEL_INDEX(clamp(x, 0, SLICE_WIDTH - 1), clamp(y, 0, BLOCK - 1));
  return get_field(plane + (index >> 2), 8u * (index & 3), 8u);
}

void put_pixel(__global uint *plane, int x, int y, int value) {
  int index = PIXEL_INDEX(x, y);
  set_field(plane + (index >> 2), 8u * (index & 3), 8u, CLIP_PIXEL(value));
}

void add_to_pixel(__global uint *plane, int x, int y, int delta) {
  put_pixel(plane, x, y, get_pixel(plane, x, y) + delta);
}

// The bit stream.

uint read_bit(BitReader *reader) {
  if (reader->position >= STREAM_BITS) {
    reader->errors |= STATUS_OVERRUN;
    return 1u;
  }
  uint word = reader->words[reader->position >> 5] ^ reader->scrambler;
  uint bit = (word >> (31u - (reader->position & 31u))) & 1u;
  reader->position++;
  return bit;
}

uint read_bits(BitReader *reader, uint count) {
  uint value = 0;
  while (count--) {
    value = (value << 1) | read_bit(reader);
  }
  return value;
}

uint read_unsigned(BitReader *reader) {
  uint zeros = 0;
  while (!read_bit(reader)) {
    if (++zeros > 7u) {
      reader->errors |= STATUS_BAD_CODE;
      return 0;
    }
  }
  return LOW_BITS(zeros) + read_bits(reader, zeros);
}

int read_signed(BitReader *reader) {
  uint code = read_unsigned(reader);
  int magnitude = (code + 1u) >> 1;
  return (code & 1u) ? magnitude : -magnitude;
}

// Block syntax.

void parse_header(BitReader *reader, Block *block) {
  block->mode = min(read_unsigned(reader), (uint)MODE_SKIP);
  if (block->mode == MODE_SKIP) {
    block->coded = 0;
    return;
  }
  if (block->mode == MODE_MOTION) {
    block->motion.x = clamp(block->motion.x + read_signed(reader), -7, 7);
    block->motion.y = clamp(block->motion.y + read_signed(reader), -3, 3);
  }
  block->quant = clamp(block->quant + read_signed(reader), 0, MAX_QUANT);
  block->coded = min(read_unsigned(reader), (uint)BLOCK_AREA);
}

int dequantise(int level, int quant) {
  return level * step_sizes[quant % 6] * (1 << (quant / 6));
}

void parse_residual(BitReader *reader, Block *block) {
  for (int i = 0; i < BLOCK_AREA; i++) {
    block->residual[i] = 0;
  }
  uint next = 0;
  for (int i = 0; i < block->coded; i++) {
    next += read_unsigned(reader);
    if (next >= BLOCK_AREA) {
      reader->errors |= STATUS_BAD_RUN;
      break;
    }
    block->residual[scan_order[next++]] = dequantise(read_signed(reader), block->quant);
  }
}

void describe_block(__global uint *descriptor, const Block *block) {
  SET(descriptor, MODE, block->mode);
  SET(descriptor, QUANT, block->quant);
  SET(descriptor, COUNT, block->coded);
  SET(descriptor, MOTION, block->motion.x + 8);
}

// The inverse transform.

void butterfly(int *line, int stride) {
  int even_sum = line[0] + line[2 * stride];
  int even_difference = line[0] - line[2 * stride];
  int odd_sum = line[stride] + line[3 * stride] / 2;
  int odd_difference = line[stride] / 2 - line[3 * stride];
  line[0] = even_sum + odd_sum;
  line[stride] = even_difference + odd_difference;
  line[2 * stride] = even_difference - odd_difference;
  line[3 * stride] = even_sum - odd_sum;
}

void add_residual(__global uint *plane, int left, Block *block) {
  for (int row = 0; row < BLOCK; row++) {
    butterfly(block->residual + row * BLOCK, 1);
  }
  for (int column = 0; column < BLOCK; column++) {
    butterfly(block->residual + column, BLOCK);
  }
  for (int i = 0; i < BLOCK_AREA; i++) {
    add_to_pixel(plane, left + i % BLOCK, i / BLOCK, (block->residual[i] + 32) / 64);
  }
}

// Prediction.

void predict_flat(__global uint *plane, int left) {
  int level = 128;
  if (left > 0) {
    int sum = 2;
    for (int y = 0; y < BLOCK; y++) {
      sum += get_pixel(plane, left - 1, y);
    }
    level = sum >> 2;
  }
  for (int i = 0; i < BLOCK_AREA; i++) {
    put_pixel(plane, left + i % BLOCK, i / BLOCK, level);
  }
}

void predict_sideways(__global uint *plane, int left, bool ramp) {
  for (int y = 0; y < BLOCK; y++) {
    int slope = ramp ? get_pixel(plane, left - 1, y) - get_pixel(plane, left - 2, y) : 0;
    for (int x = left; x < left + BLOCK; x++) {
      put_pixel(plane, x, y, get_pixel(plane, x - 1, y) + slope);
    }
  }
}

void predict_motion(__global uint *plane, __global const uint *reference, int left, Motion motion) {
  for (int y = 0; y < BLOCK; y++) {
    for (int x = left; x < left + BLOCK; x++) {
      int source_x = x + motion.x / 2;
      int value = get_pixel(reference, source_x, y + motion.y);
      if (motion.x & 1) {
        value = AVERAGE(value, get_pixel(reference, source_x + 1, y + motion.y));
      }
      put_pixel(plane, x, y, value);
    }
  }
}

void predict(__global uint *plane, __global const uint *reference, int left, const Block *block) {
  switch (block->mode) {
  case MODE_FLAT:
    predict_flat(plane, left);
    break;
  case MODE_LEFT:
  case MODE_RAMP:
    predict_sideways(plane, left, block->mode == MODE_RAMP);
    break;
  default:
    predict_motion(plane, reference, left, block->motion);
    break;
  }
}

// The loop filter.

uint edge_strength(__global const uint *before, __global const uint *after) {
  if (GET(before, MODE) < MODE_MOTION || GET(after, MODE) < MODE_MOTION)
    return 3u;
  if (GET(before, COUNT) + GET(after, COUNT) > 0u)
    return 2u;
  return GET(before, MOTION) != GET(after, MOTION);
}

void filter_edge(__global uint *plane, int edge, __global const uint *descriptor) {
  int limit = GET(descriptor, STRENGTH) * (GET(descriptor, QUANT) / 4u + 1u);
  for (int y = 0; y < BLOCK; y++) {
    int inner = get_pixel(plane, edge, y) - get_pixel(plane, edge - 1, y);
    int outer = get_pixel(plane, edge - 2, y) - get_pixel(plane, edge + 1, y);
    if (abs(inner) > 8u * limit)
      continue;
    int delta = clamp((4 * inner + outer) / 8, -limit, limit);
    add_to_pixel(plane, edge - 1, y, delta);
    add_to_pixel(plane, edge, y, -delta);
  }
}

void deblock(__global uint *plane, __global uint *descriptors) {
  for (int b = 1; b < SLICE_BLOCKS; b++) {
    __global uint *descriptor = descriptors + b;
    SET(descriptor, STRENGTH, edge_strength(descriptor - 1, descriptor));
    filter_edge(plane, b * BLOCK, descriptor);
  }
}

void fold_checksum(__global uint *checksum, uint word) {
  *checksum = rotate(*checksum, 5u) + word;
}

__kernel void decode_slices(__global uint *frame, __global const uint *previous_frame,
                            __global const uint *stream, __global SliceInfo *slices, uint stream_key,
                            int base_quant, uchar skip_filter) {
  size_t id = get_global_id(0);
  __global uint *plane = frame + id * SLICE_WORDS;
  __global const uint *reference = previous_frame + id * SLICE_WORDS;
  __global SliceInfo *info = slices + id;

  BitReader reader;
  reader.words = stream + id * STREAM_WORDS;
  reader.position = 0;
  reader.scrambler = (stream_key + (uint)id + 1u) * 0x9e3779b9u;
  reader.errors = 0;

  Block block;
  block.quant = clamp(base_quant, 0, MAX_QUANT);
  block.motion.x = 0;
  block.motion.y = 0;

  for (int b = 0; b < SLICE_BLOCKS; b++) {
    parse_header(&reader, &block);
    describe_block(&info->descriptors[b], &block);
    count_mode(&info->mode_counts, block.mode);
    predict(plane, reference, b * BLOCK, &block);
    if (block.coded > 0) {
      parse_residual(&reader, &block);
      add_residual(plane, b * BLOCK, &block);
    }
    raise_flags(&info->status, reader.errors);
  }

  if (!skip_filter) {
    deblock(plane, info->descriptors);
  }
  for (int i = 0; i < SLICE_WORDS; i++) {
    fold_checksum(&info->checksum, plane[i]);
  }
  raise_flags(&info->status, STATUS_DONE);
}
