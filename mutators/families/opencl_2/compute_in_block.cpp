// Computes a value in a block that captures its variables, called at once or by name.
//
// before: kernel void k(global int *p, int x) { *p = x + 1; }
// after:  kernel void k(global int *p, int x) {
//   *p = (^int(int extra1) { return x + extra1; }(1)) + 1; }
// options after: -cl-std=CL2.0
#include "mutators/families/opencl_2/features.hpp"

namespace clstress::opencl_2 {
namespace {

// A block gets read-only copies, and cannot capture arrays or opaque objects.
bool prevents_capture(const Node& node) {
  if (node.kind == Kind::block_literal || (node.kind == Kind::unary && node.name == "&"))
    return true;
  if (node.kind == Kind::call) return node.target != nullptr && node.target->kind != Kind::function;
  const Type& type = *node.type;
  if (node.kind == Kind::member) return type.kind == TypeKind::array;
  const bool can_copy = type.is_numeric() || type.is_record() || type.kind == TypeKind::pointer;
  return node.kind == Kind::reference && (type.space == Space::local || !can_copy);
}

}  // namespace

bool compute_in_block(Mutation& m) {
  const Node* value = pick_operand(m, [](const Node& node) {
    // Clang takes the call of a block in a conditional for a use of the block itself.
    return enclosing(node, Kind::conditional) == nullptr && !node.has_side_effects &&
           node.range.size() < 200 && !any_within(node, prevents_capture);
  });
  if (value == nullptr || !enable_enqueue(m)) return false;
  const Node& place = *place_of(*value);
  const Numeric type = numeric_type(*value);
  const std::string parameter = m.fresh("extra");
  std::string result = fmt::format("{} + {}", operand(m.text(*value)), parameter);
  if (m.random.chance(0.3)) result = fmt::format("^{{ return {}; }}()", result);
  std::string callee =
      fmt::format("^{0}({0} {1}) {{ return {2}; }}", type.name(), parameter, result);
  // Elsewhere the statement may declare a variable that the value uses.
  const bool can_name = place.kind == Kind::expression_statement || place.kind == Kind::return_;
  if (can_name && m.random.chance(0.6)) {
    const std::string name = m.fresh("compute");
    m.insert_before(place, fmt::format("{0} (^{1})({0}) = {2};", type.name(), name, callee));
    callee = name;
  }
  // Rarely: Clang's code generator crashes on a block in parentheses, which would mask other bugs.
  if (m.random.chance(0.05)) callee = "(" + callee + ")";
  m.replace(*value, fmt::format("({}({}))", callee, constant_of(m, type)));
  return true;
}

}  // namespace clstress::opencl_2
