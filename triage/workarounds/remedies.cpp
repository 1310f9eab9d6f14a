#include "triage/workarounds/remedies.hpp"

#include "triage/workarounds/patient.hpp"

namespace clstress {
namespace remedies {
namespace {

struct Row {
  Source* list;
  Meaning meaning;
};

constexpr std::array table{Row{address_spaces, Meaning::kept},
                           Row{argument_order, Meaning::kept},
                           Row{argument_types, Meaning::kept},
                           Row{attributes, Meaning::kept},
                           Row{barriers, Meaning::kept},
                           Row{build_options, Meaning::kept},
                           Row{call_loops, Meaning::kept},
                           Row{constant_tables, Meaning::kept},
                           Row{inlining, Meaning::kept},
                           Row{loop_entries, Meaning::kept},
                           Row{optimisation, Meaning::kept},
                           Row{parentheses, Meaning::kept},
                           Row{qualifiers, Meaning::kept},
                           Row{selections, Meaning::kept},
                           Row{array_sizes, Meaning::changed},
                           Row{calls, Meaning::changed},
                           Row{constant_pointers, Meaning::changed},
                           Row{definitions, Meaning::changed},
                           Row{operands, Meaning::changed},
                           Row{recursion, Meaning::changed},
                           Row{statements, Meaning::changed},
                           Row{mistakes, Meaning::changed},
                           Row{stores, Meaning::changed}};

void sort_by_preference(Remedies& list) {
  std::ranges::stable_sort(
      list, {}, [](const Remedy& remedy) { return std::pair(remedy.meaning, -remedy.promise); });
}

}  // namespace
}  // namespace remedies

std::vector<Remedy> remedies_for(const TestCase& test, const Program& program,
                                 const Outcome& failure) {
  // Each miss makes more of the same less likely, so no one source uses up the runs.
  constexpr double fading = 0.8;
  std::vector<Remedy> all;
  for (const auto& [list, meaning] : remedies::table) {
    std::vector<Remedy> some = list({test, program, failure});
    remedies::sort_by_preference(some);
    double share = 1;
    for (Remedy& remedy : some) {
      remedy.meaning = std::max(remedy.meaning, meaning);
      remedy.promise *= std::exchange(share, share * fading);
      all.push_back(std::move(remedy));
    }
  }
  remedies::sort_by_preference(all);
  return all;
}

std::optional<TestCase> with_remedy(const TestCase& test, const Remedy& remedy) {
  std::optional<std::string> source = apply_edits(test.source, remedy.edits);
  if (!source) return std::nullopt;
  TestCase variant = test;
  variant.source = std::move(*source);
  variant.options = remedy.options.value_or(test.options);
  return variant == test ? std::nullopt : std::optional(std::move(variant));
}

}  // namespace clstress
