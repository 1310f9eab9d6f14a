// Binds a reference to a variable, and makes some of the later uses go through it.
//
// options: -cl-std=CLC++
// before: kernel void k(global int *p) { int a = 1; *p = a; }
// after:  kernel void k(global int *p) { int a = 1; auto &alias1 = a; *p = alias1; }
#include "mutators/families/cxx/choices.hpp"

namespace clstress::cxx {

bool alias_by_reference(Mutation& m) {
  const Node* variable = m.pick(Kind::variable, [](const Node& node) {
    const Type& type = *node.type;
    return is_place(*node.parent) && node.parent->parent->kind == Kind::block &&
           !node.uses.empty() && !type.is_const && !type.is_restrict && can_spell(type) &&
           (type.is_numeric() || type.is_record() || type.kind == TypeKind::pointer ||
            type.kind == TypeKind::array);
  });
  if (variable == nullptr) return false;
  const Node& declaration = *variable->parent;
  const std::string name = m.fresh("alias");
  const std::string binding =
      m.one_of({"auto &NAME = OLD;", "auto &&NAME = OLD;", "decltype(auto) NAME = (OLD);",
                "decltype(OLD) &NAME = OLD;"});
  m.insert_after(declaration,
                 replace_all(replace_all(binding, "NAME", name), "OLD", variable->name));
  bool is_used = false;
  for (const Node* use : variable->uses) {
    if (!use->editable || is_within(*use, declaration) ||
        routine_of(*use) != routine_of(*variable) || (is_used && m.random.chance(0.5))) {
      continue;
    }
    m.replace(*use, name);
    is_used = true;
  }
  return is_used;
}

}  // namespace clstress::cxx
