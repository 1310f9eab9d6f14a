#include "mutators/passes/pass.hpp"

namespace clstress::passes {

const std::vector<Step>& steps() {
  constexpr double all = 1;
  constexpr double half = 0.5;
  constexpr double one = 0;
  static const std::vector<Step> table{
      {{{"comments", comments}}, Sweep::no, all},
      {{{"unused", unused}}, Sweep::yes, all},
      {{{"kernels", kernels}}, Sweep::yes, half},
      {{{"statements", statements}}, Sweep::yes, half},
      {{{"segments", segments}}, Sweep::yes, half},
      {{{"directives", directives}}, Sweep::no, half},
      {{{"lines", lines}}, Sweep::no, half},
      // A failure can need a declaration and none of its uses.
      {{{"unused", unused}, {"statements", statements}}, Sweep::no, one},
      {{{"functions", functions}}, Sweep::yes, half},
      {{{"bodies", bodies}}, Sweep::yes, half},
      {{{"operands", operands}, {"constants", constants}}, Sweep::yes, half},
      {{{"callees", callees}, {"inlining", inlining}, {"results", results}}, Sweep::yes, all},
      {{{"variables", variables}, {"dimensions", dimensions}}, Sweep::yes, half},
      {{{"options", options},
        {"launch", launch},
        {"parameters", parameters},
        {"fields", fields},
        {"labels", labels},
        {"punctuation", punctuation},
        {"attributes", attributes},
        {"qualifiers", qualifiers},
        {"typedefs", typedefs},
        {"types", types},
        {"elements", elements},
        {"literals", literals}},
       Sweep::yes,
       all},
      {{{"operands", operands}}, Sweep::no, one},
      {{{"brackets", brackets}}, Sweep::no, half},
      {{{"tokens", token_runs}}, Sweep::no, one},
  };
  return table;
}

}  // namespace clstress::passes
