// Reads tagged values as floats, and refines an inverse square root guessed through a union.
typedef enum { KIND_INTEGER, KIND_REAL, KIND_BYTES } Kind;

typedef union {
  uint bits;
  float real;
  uchar bytes[4];
} Payload;

typedef struct {
  int kind;
  Payload payload;
} Value;

float as_number(Kind kind, Payload payload) {
  if (kind == KIND_REAL)
    return payload.real;
  return kind == KIND_BYTES ? payload.bytes[0] + payload.bytes[3] / 256.0f : payload.bits;
}

kernel void inverse_roots(global Value *values, uchar rotation) {
  global Value *value = &values[get_global_id(0)];
  float x = fabs(as_number((Kind)(((uint)value->kind + rotation) % 3u), value->payload)) + 1.0f;
  Payload guess = {.real = x};
  guess.bits = 0x5f400000u - (guess.bits >> 1);
  guess.real *= 1.5f - 0.5f * x * guess.real * guess.real;
  value->kind = KIND_REAL;
  value->payload = guess;
}
