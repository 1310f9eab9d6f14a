// An index of a parsed kernel file: its nodes, types and references. It holds nothing of Clang, so
// the mutators and reduction passes that read it are cheap to build.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/kernel_signature.hpp"
#include "language/diagnosis.hpp"

namespace clstress {

// Bytes of the source; `end` is one past the last.
struct Range {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  bool empty() const { return begin == end; }
  std::uint32_t size() const { return end - begin; }
  bool covers(Range inner) const { return begin <= inner.begin && inner.end <= end; }
};

// Unqualified pointers point to `generic` where the language has it, else to `private_`.
enum class Space : std::uint8_t { private_, global, constant, local, generic };

enum class TypeKind : std::uint8_t {
  void_,
  boolean,
  integer,
  floating,
  vector,
  enumeration,
  pointer,
  array,
  structure,
  union_,
  image,
  sampler,
  atomic,
  pipe,
  block,
  reference,  // Its `element` is what it refers to. No expression has such a type.
  class_,     // A class, struct or union that C could not declare or name.
  other       // event_t, queue_t, functions, and what failed to parse.
};

struct Node;

// Typedefs are looked through: size_t is "ulong" or "uint".
struct Type {
  TypeKind kind = TypeKind::other;
  // With no qualifiers: "uint4", "struct node", "image2d_t", "atomic_int", or the typedef that
  // names an anonymous struct. Empty for pointers and arrays (see spelling.hpp), and where there is
  // none.
  std::string name;
  Space space = Space::private_;  // Where an object of this type lives.
  bool is_const = false;
  bool is_volatile = false;
  bool is_restrict = false;
  bool is_signed = false;             // Of an integer.
  const Type* element = nullptr;      // Of a pointer, array, vector, atomic or pipe.
  std::uint32_t count = 0;            // Of an array or vector.
  std::uint32_t bytes = 0;            // 0 when incomplete.
  const Node* declaration = nullptr;  // Of a struct, union or enum defined in this file.
  std::string access;  // Of an image or pipe: "read_only", "write_only" or "read_write".

  bool is_scalar() const { return kind == TypeKind::integer || kind == TypeKind::floating; }
  bool is_numeric() const { return is_scalar() || kind == TypeKind::vector; }
  bool is_record() const { return kind == TypeKind::structure || kind == TypeKind::union_; }
  bool points_to(Space where) const { return kind == TypeKind::pointer && element->space == where; }
};

// Each comment gives the children, then the use of `name` and `target`.
enum class Kind : std::uint8_t {
  unit,         // Functions and declarations.
  function,     // Parameters, then a block unless it is a prototype. `type` is what it returns;
                // `target` is its definition, or its first prototype, and has all the `uses`.
  parameter,    //
  variable,     // Its initialiser, if any.
  field,        //
  record,       // Declarations of fields.
  enumeration,  // Enumerators.
  enumerator,   // Its value, if written.
  alias,        // A typedef.
  namespace_,   // What it holds. `extern "C" {` is one too.
  other_declaration,  // A `using`, a static_assert or a friend. Its expressions, if any.

  // Statements. Their ranges include the final semicolon.
  declaration,  // What one `...;` declares, at any scope: a record or enumeration, then variables,
                // fields or aliases. In `int a, b;` the ranges of both variables begin at `int`.
  block,        // Statements.
  expression_statement,  // The expression.
  if_,                   // Condition, then, and else if any.
  for_,      // Init, condition, step, body; each missing one is `absent`. The init is a statement.
  while_,    // Condition, body.
  do_,       // Body, condition.
  switch_,   // Condition, body.
  case_,     // Value, first statement.
  default_,  // First statement.
  label,     // Its statement. `uses` are its gotos.
  goto_,     // `target` is its label.
  break_,    //
  continue_,
  return_,     // The value, if any.
  attributed,  // The statement under an attribute or a loop pragma.
  empty,       // A lone semicolon.
  range_for,   // The variable's declaration, the range, the body.
  other_statement,

  // Expressions. Implicit conversions have no nodes.
  literal,         // An integer, floating or character constant.
  string,          //
  reference,       // `target` is the variable, parameter, enumerator or function, if in this file.
  parentheses,     // The expression inside.
  unary,           // The operand. `name` is "-", "+", "!", "~", "*", "&", "++" or "--".
  binary,          // Left, right. `name` is the operator, "," included.
  assignment,      // Left, right. `name` is "=", "+=" and so on.
  conditional,     // Condition, then, else.
  call,            // Arguments. `name` is the callee; `target` is null for a built-in.
  subscript,       // Base, index.
  member,          // Base. `name` is the field and `target` its node; `is_arrow` for "->".
  swizzle,         // Base. `name` is "xy", "lo", "s0" and so on.
  cast,            // The operand.
  vector_literal,  // The parts of (int4)(a, b.xyz).
  compound_literal,  // An initialiser_list.
  initialiser_list,  // The elements as written.
  size_of,           // Also alignof and vec_step. The operand, unless it is a type.
  block_literal,     // Parameters, then a block.
  lambda,            // The variables that it captures by name, parameters, then a block.
  // Its operands. as_int(x) is one. So are the casts of C++, and calls of constructors, members and
  // operators, whose `target` is the function.
  other_expression,

  absent,
};

struct Node {
  Kind kind = Kind::absent;
  // False for a part of a macro's expansion that has no text of its own, and for code with errors.
  // The ranges of such a node mean nothing.
  bool editable = false;
  Range range;
  // Of a declared name, an operator, a callee, a member, a swizzle or a label.
  Range name_range;
  // Of a declaration, all before the name: `__global const int *`. Of a cast or a vector or
  // compound literal, the type between the parentheses.
  Range type_range;
  // Between the parentheses of a function or call; between the braces of a block, record or list.
  Range list_range;
  std::string name;

  const Node* parent = nullptr;
  std::vector<const Node*> children;
  const Node* target = nullptr;
  std::vector<const Node*> uses;  // The references, calls, members or gotos whose target this is.

  // Never null: statements have an `other`. An lvalue's type has its space and qualifiers.
  const Type* type = nullptr;
  const Type* converted = nullptr;    // Of an expression, after implicit conversions.
  std::optional<std::int64_t> value;  // Of an integer literal, an enumerator or a case's value.

  bool is_kernel = false;         // function
  bool is_static = false;         // function, variable
  bool is_inline = false;         // function
  bool is_postfix = false;        // unary
  bool is_arrow = false;          // member
  bool is_lvalue = false;         // expression
  bool is_read = false;           // An lvalue whose value is loaded, and nothing else.
  bool has_side_effects = false;  // expression: it assigns, or calls what is not known to be pure.
  bool needs_constant =
      false;  // expression: in a case label, or a static or __constant initialiser.
  // C has no such thing: a member function, a template or its pattern, an overloaded function, a
  // class, a variable declared with `auto` or `constexpr`, a call of any of those.
  bool is_cxx = false;

  const Node& operator[](std::size_t index) const { return *children.at(index); }
  bool is_statement() const { return kind >= Kind::declaration && kind <= Kind::other_statement; }
  bool is_expression() const { return kind >= Kind::literal && kind <= Kind::other_expression; }
  bool is_loop() const { return kind == Kind::for_ || kind == Kind::while_ || kind == Kind::do_; }
};

// Nodes point at each other, so a program is never copied.
struct Program {
  Program() = default;
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  std::string source;
  bool is_cxx = false;  // Its language is C++ for OpenCL.
  Diagnosis diagnosis;
  std::vector<KernelSignature> kernels;  // Those of included files too.
  // Of the file itself, not of those it includes. Parents come before their children, in source
  // order, so a node's descendants follow it directly. Just the unit when the parser gave up.
  std::vector<Node> nodes;
  std::vector<Type> types;

  const Node& unit() const { return nodes.front(); }
  std::string text(Range range) const { return source.substr(range.begin, range.size()); }
  std::string text(const Node& node) const { return text(node.range); }
};

}  // namespace clstress
