// The register code that the reference executor runs. The parser's helper lowers Clang's syntax
// tree to it and folds nothing, so it still shows all that makes a program undefined or inexact.
//
// A register holds one scalar, and a vector takes consecutive registers. Scalar and vector
// variables whose address is not taken are registers. Structs, unions and arrays are always in
// memory, and their value is a pointer to a copy. Instructions are in source order.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace clstress::ir {

using Register = std::uint32_t;

enum class Kind : std::uint8_t { none, signed_integer, unsigned_integer, floating, pointer };
enum class Space : std::uint8_t { private_, global, local, constant, generic };

// A bool is an unsigned byte, a sampler or an event an unsigned integer, and an image a pointer.
struct Type {
  Kind kind = Kind::none;
  std::uint8_t bytes = 0;  // Of one lane.
  std::uint8_t lanes = 0;

  Type lane() const { return {kind, bytes, 1}; }
  bool operator==(const Type&) const = default;
};

// `a`, `b` and `c` are registers unless it says otherwise, and `n` is the immediate.
enum class Op : std::uint8_t {
  constant,  // Every lane has the bits n.
  any,       // A value that the implementation chooses.
  nan,
  unset,
  move,
  splat,
  convert,      // From the type `from`.
  reinterpret,  // The same, for as_type.
  negate,

  add,
  subtract,
  multiply,
  divide,
  remainder,
  shift_left,
  shift_right,
  bit_and,
  bit_or,
  bit_xor,
  compare,  // Operands of the type `from`; n is a Comparison. True is 1, and -1 in a vector.
  select,   // Each lane is b where the top bit of a, of the type `from`, is set, and else c.

  address,         // Of the function's variable n.
  static_address,  // Of the module's variable n.
  advance,         // a + b * n bytes. b has the type `from`, and n is signed.
  distance,        // (a - b) / n.
  member,          // The part of *a that starts at byte n and has b bytes (a number).
  cast_pointer,    // It may then reach the whole object. Unless n is generic, it is in the Space n.
  restrict_,       // a, as a restrict pointer whose block ends before the instruction n.
  load,            // From a + n bytes. c (a number) is the alignment of a.
  store,           // The same, of b.
  claim,           // For races and bounds only, an access to the n bytes at a.
  copy,            // From b to a, by the module's layout n, aligned to c (a number).
  zero,            // The same, with zeros.
  clobber,         // The bytes from b (a number) to n of *a get unspecified values.
  renew,           // The function's variable n begins a new lifetime.
  declare,         // It becomes unset and writable.
  seal,            // *a is const, and has been initialised.

  // Operands whose order is unspecified stand between these, if one may have a side effect.
  open_operands,
  next_operand,
  close_operands,  // With the flag `writes`, the last part is the store of an assignment.
  sequence_point,
  touch,  // An access to the variable in register a.

  jump,    // To the instruction n.
  branch,  // To the instruction b if a is not zero, and else to c.
  call,    // The module's call n.
  builtin,
  return_,
  undefined,    // The module's message n says why.
  unsupported,  // The same.
};

// A mask of the orderings under which a comparison holds.
enum Comparison : std::uint8_t { equal = 1, greater = 2, less = 4, unordered = 8 };

enum Flag : std::uint8_t {
  writes = 1,
  may_alias = 2,      // Through a union, so the type of the last store does not matter.
  boolean = 4,        // A load that must give 0 or 1.
  enters_blocks = 8,  // A jump that may pass the start of a block.
};

struct Instruction {
  Op op = Op::unset;
  Type type;
  Type from;
  std::uint8_t flags = 0;
  Register result = 0;
  std::uint32_t a = 0, b = 0, c = 0;
  std::uint64_t n = 0;
  std::uint32_t line = 0;
  std::uint32_t file = 0;
};

struct Variable {
  std::string name;
  std::uint64_t bytes = 0;
  std::uint32_t alignment = 1;
  Space space = Space::private_;
  bool is_const = false;
  // Of a function's variable: it lives while the function is between these instructions.
  std::uint32_t scope_begin = 0;
  std::uint32_t scope_end = UINT32_MAX;
};

struct Operand {
  Register at = 0;
  Type type;
  Type pointee;  // Of a pointer to a scalar or a vector.
};

struct Call {
  std::string name;
  std::uint32_t function = 0;  // Unless it is a built-in.
  // A function that returns a struct gets a pointer for it after its other arguments.
  std::vector<Operand> arguments;
  bool is_result_used = true;
};

// The bytes of a struct, a union or an array.
struct Layout {
  std::uint64_t bytes = 0;
  std::string padding;  // Not zero at each byte of padding; repeated to fill. Empty for none.
};

// A compound statement. Its instructions before `body` begin the lifetimes of its variables.
struct Block {
  std::uint32_t begin = 0, body = 0, end = 0;
};

struct Function {
  std::string name;
  std::vector<Operand> parameters;
  std::vector<Type> registers;
  std::vector<Variable> variables;
  std::vector<Block> blocks;
  std::vector<Instruction> code;  // Only the last is a `return_`.
};

struct Module {
  // The first initialises the variables. Then come the kernels and all that they may call. There is
  // none when the program does not compile.
  std::vector<Function> functions;
  std::vector<Variable> variables;  // Global, constant and local.
  std::vector<Call> calls;
  std::vector<Layout> layouts;
  std::vector<std::string> messages;
  std::vector<std::string> files;  // The first is empty, and is the case's own source.
};

}  // namespace clstress::ir
