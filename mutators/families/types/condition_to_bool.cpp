// Stores a condition in a bool, alone or in an array or struct, before it is tested.
//
// before: kernel void k(global int *p) { if (*p) *p = 2; }
// after:  kernel void k(global int *p) { volatile bool flag1 = (*p); if (flag1) *p = 2; }
#include "mutators/mutation.hpp"

namespace clstress::types {

bool condition_to_bool(Mutation& m) {
  const Node* branch =
      m.pick_place([](const Node& node) { return node.kind == Kind::if_ && node[0].editable; });
  if (branch == nullptr) return false;
  struct Holder {
    std::string_view declaration;
    std::string_view read;
  };
  const auto [declaration, read] = m.random.pick<Holder>({
      {"volatile bool {0} = {1};", "{0}"},
      {"bool {0}[3] = {{{1}}};\n{0}[1] = {0}[2] = {0}[0];", "{0}[get_local_id(0) % 3]"},
      {"bool {0}[2] = {{false, {1}}};", "{0}[get_work_dim() > 0]"},
      {"volatile struct {{ char tag; bool holds; }} {0} = {{1, {1}}};", "{0}.holds"},
  });
  const std::string name = m.fresh("flag");
  m.insert_before(*branch,
                  fmt::format(fmt::runtime(declaration), name, operand(m.text((*branch)[0]))));
  m.replace((*branch)[0], fmt::format(fmt::runtime(read), name));
  return true;
}

}  // namespace clstress::types
