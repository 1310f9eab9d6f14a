// Interprets a few bytecodes on a small stack.
enum Opcode { PUSH, ADD, DUPLICATE, JUMP_IF_ODD, HALT = 7 };

__kernel void interpret(__constant uchar *program, __global uint *results, uchar key) {
  uint stack[4] = {(uint)get_global_id(0), 0, 0, 0};
  uint top = 0, pc = 0;
  for (int fuel = 24; fuel > 0; fuel--) {
    uchar code = program[pc & 63u] + key * pc;
    pc++;
    switch (code & 7) {
    case PUSH:
      stack[++top & 3u] = code >> 3;
      continue;
    case ADD:
      stack[(top - 1u) & 3u] += stack[top & 3u];
      top--;
      continue;
    case DUPLICATE:
      stack[(top + 1u) & 3u] = stack[top & 3u];
      top++;
      continue;
    case JUMP_IF_ODD:
      pc += (stack[top & 3u] & 1u) ? code >> 3 : 0;
      continue;
    case HALT:
      break;
    default:
      continue;
    }
    break;
  }
  results[get_global_id(0)] = stack[top & 3u];
}
