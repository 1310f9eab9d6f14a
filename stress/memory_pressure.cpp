#include "stress/memory_pressure.hpp"

#include "core/text.hpp"
#include "language/edits.hpp"
#include "language/queries.hpp"

namespace clstress {

std::optional<TestCase> with_extra_array(const TestCase& test, const Program& program, Space space,
                                         std::uint64_t bytes) {
  std::string name = "extra_array";
  while (contains(test.source, name)) name += '_';
  // An index that is known only at run time keeps the array whole.
  const std::string code =
      space == Space::local
          ? fmt::format(
                "\n  __local volatile char {0}[{1}];\n"
                "  if (get_local_id(0) + get_local_id(1) + get_local_id(2) == 0)\n"
                "    {0}[get_group_id(0) * 4093 % {1}] = 1;",
                name, bytes)
          : fmt::format("\n  volatile char {0}[{1}];\n  {0}[get_global_id(0) * 4093 % {1}] = 1;",
                        name, bytes);
  std::vector<Edit> edits;
  for (const Node* function : program.unit().children) {
    if (function->kind != Kind::function || !function->is_kernel) continue;
    const Node* body = body_of(*function);
    // What a kernel with local variables does when another calls it is not specified.
    if (body == nullptr || !body->editable || !function->uses.empty()) continue;
    edits.push_back({{body->list_range.begin, body->list_range.begin}, code});
  }
  if (edits.empty()) return std::nullopt;
  TestCase heavier = test;
  heavier.source = apply_edits(test.source, std::move(edits)).value_or(test.source);
  return heavier;
}

}  // namespace clstress
