// Runs a statement in a range-based loop, over an array or over a class with iterators.
//
// options: -cl-std=CLC++
// before: kernel void k(global int *p) { *p += 2; }
// after:  kernel void k(global int *p) {
//   const int turns1[] = {1, 0, 1}; for (auto &&turn1 : turns1) if (turn1) { *p += 2; } }
#include "mutators/families/cxx/choices.hpp"

namespace clstress::cxx {

bool loop_over_range(Mutation& m) {
  const Node* statement = m.pick(is_nestable);
  if (statement == nullptr) return false;
  const std::string turn = m.fresh("turn");
  std::string range = m.fresh("turns");
  std::string setup = fmt::format("const int {}[] = {{1, 0, 1}};\n", range);
  if (m.random.chance(0.6)) {
    const std::string name = m.fresh("Turns");
    m.declare_above(*statement,
                    replace_all("struct @ {\n  uint at;\n  @ begin() const { return *this; }\n"
                                "  @ end() const { return {0}; }\n"
                                "  uint operator*() const { return at; }\n"
                                "  void operator++() { --at; }\n"
                                "  bool operator!=(@ other) const { return at != other.at; }\n};",
                                "@", name));
    range = fmt::format("{}{{{} + 1}}", name, index_below(m, 3, *statement));
    setup.clear();
  }
  m.replace_statement(*statement, fmt::format("{0}for (auto &&{1} : {2})\n  if ({1}) {{ {3} }}",
                                              setup, turn, range, m.text(*statement)));
  return true;
}

}  // namespace clstress::cxx
