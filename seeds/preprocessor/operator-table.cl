// Applies one of several bit operators, listed once in an X macro.
#define OPERATORS(X)                                                                               \
  X(both, a & b)                                                                                   \
  X(either, a | b)                                                                                 \
  X(differ, a ^ b)                                                                                 \
  X(shifted, a << (b & 31u))

#define DEFINE(name, expression)                                                                   \
  uint apply_##name(uint a, uint b) { return expression; }
#define ENUMERATE(name, expression) OPERATOR_##name,
#define DISPATCH(name, expression)                                                                 \
  case OPERATOR_##name:                                                                            \
    result = apply_##name(result, operand) + sizeof(#name);                                        \
    break;

OPERATORS(DEFINE)
enum { OPERATORS(ENUMERATE) OPERATOR_COUNT };

kernel void apply_operators(global uint *values, uint operand) {
  uint id = get_global_id(0);
  uint result = values[id];
  switch (id % OPERATOR_COUNT) { OPERATORS(DISPATCH) }
  values[id] = result;
}
