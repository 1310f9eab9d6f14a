// Builds the name of a function or variable by pasting two tokens.
//
// before: kernel void k(global int *data) { *data = 1; }
// after:  #define PASTE1(a, b) a##b
//   kernel void k(global int *data) { *PASTE1(da, ta) = 1; }
#include "mutators/mutation.hpp"

namespace clstress::preprocessor {

bool paste_name(Mutation& m) {
  const Node* use = m.pick([&](const Node& node) {
    return (node.kind == Kind::call || node.kind == Kind::reference) && node.name.size() > 2 &&
           m.text(node).starts_with(node.name);
  });
  if (use == nullptr) return false;
  const std::size_t cut = 1 + m.random.below(use->name.size() - 1);
  const std::string macro = m.fresh("PASTE");
  m.declare_above(*use, fmt::format("\n#define {}(a, b) a##b\n", macro));
  const Range name{use->range.begin,
                   use->range.begin + static_cast<std::uint32_t>(use->name.size())};
  m.replace(name,
            fmt::format("{}({}, {})", macro, use->name.substr(0, cut), use->name.substr(cut)));
  return true;
}

}  // namespace clstress::preprocessor
