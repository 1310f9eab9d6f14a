// Uses a float where only an integer will do: as an index, or with a bitwise operator or "%".
//
// before: kernel void k(global int *p, int n) { p[n] = 1; }
// after:  kernel void k(global int *p, int n) { p[floor((n) * 0.5f)] = 1; }
#include "mutators/mutation.hpp"

namespace clstress::one_mistake {
namespace {

bool must_be_integer(const Node& node) {
  if (!node.is_expression() || node.type->kind != TypeKind::integer) return false;
  const Node& user = *node.parent;
  if (user.kind == Kind::subscript) return true;
  return user.kind == Kind::binary && (user.name == "%" || user.name == "&" || user.name == "|" ||
                                       user.name == "^" || user.name == "<<" || user.name == ">>");
}

}  // namespace

bool float_for_integer(Mutation& m) {
  const Node* integer = m.pick(must_be_integer);
  if (integer == nullptr) return false;
  m.wrap(*integer, m.one_of({"", "floor", "round"}) + "((", ") * 0.5f)");
  return true;
}

}  // namespace clstress::one_mistake
