#include "reducer/passes/pass.hpp"

namespace clstress::passes {
namespace {

constexpr double all_at_once = 1;
constexpr double by_halves = 0.5;
constexpr double one_by_one = 0;

}  // namespace

const std::vector<Step>& steps() {
  static const std::vector<Step> table{
      {{{"comments", comments}}, Sweep::no, all_at_once},
      {{{"unused", unused}}, Sweep::yes, all_at_once},
      {{{"kernels", kernels}}, Sweep::yes, by_halves},
      {{{"statements", statements}}, Sweep::yes, by_halves},
      {{{"segments", segments}}, Sweep::yes, by_halves},
      {{{"directives", directives}}, Sweep::no, by_halves},
      {{{"lines", lines}}, Sweep::no, by_halves},
      // A failure can need a declaration and none of its uses.
      {{{"unused", unused}, {"statements", statements}}, Sweep::no, by_halves},
      {{{"functions", functions}}, Sweep::yes, by_halves},
      {{{"bodies", bodies}}, Sweep::yes, all_at_once},
      {{{"callees", callees}, {"inlining", inlining}, {"results", results}},
       Sweep::yes,
       all_at_once},
      {{{"constants", constants}, {"opaque", opaque}, {"operands", operands}},
       Sweep::yes,
       all_at_once},
      {{{"variables", variables}, {"forwarding", forwarding}, {"dimensions", dimensions}},
       Sweep::yes,
       all_at_once},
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
        {"bounds", bounds},
        {"literals", literals}},
       Sweep::yes,
       all_at_once},
      {{{"entries", entries}, {"wrappers", wrappers}}, Sweep::yes, all_at_once},
  };
  return table;
}

const std::vector<Step>& last_resorts() {
  static const std::vector<Step> table{
      {{{"operands", operands}}, Sweep::no, one_by_one},
      {{{"brackets", brackets}}, Sweep::no, by_halves},
      {{{"tokens", token_runs}}, Sweep::no, one_by_one},
  };
  return table;
}

}  // namespace clstress::passes
