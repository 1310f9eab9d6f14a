// Drops, changes or adds the address space of a pointer in a struct.
//
// before: struct view { global int *at; };
//   kernel void k(global int *p) { struct view v; v.at = p; *v.at = 0; }
// after:  struct view { int *at; };
//   kernel void k(global int *p) { struct view v; v.at = p; *v.at = 0; }
#include "mutators/families/address_space/qualifiers.hpp"

namespace clstress::address_space {
namespace {

// The field that an assignment or a list without designators puts the value in, or null.
const Node* receiving_field(const Node& value) {
  const Node& user = *value.parent;
  if (user.kind == Kind::assignment && user.name == "=" && &user[1] == &value) {
    return user[0].kind == Kind::member ? user[0].target : nullptr;
  }
  if (user.kind != Kind::initialiser_list || user.type->kind != TypeKind::structure) return nullptr;
  if (user.type->declaration == nullptr) return nullptr;
  const std::vector<const Node*> fields = fields_of(*user.type->declaration);
  return fields.size() == user.children.size() ? fields[index_in_parent(value)] : nullptr;
}

}  // namespace

bool wrong_field_space(Mutation& m) {
  const Node* value = m.pick([](const Node& node) {
    if (!node.is_expression() || !pointee_space(node)) return false;
    const Node* field = receiving_field(node);
    // A copy from the same field would be valid in any space.
    return field != nullptr && field != node.target && !shares_declaration(*field);
  });
  return value != nullptr && give_wrong_space(m, {receiving_field(*value)}, *value);
}

}  // namespace clstress::address_space
