#include "reducer/passes/pass.hpp"

namespace clstress::passes {
namespace {

constexpr double all_at_once = 1;
constexpr double by_halves = 0.5;
constexpr double one_by_one = 0;

}  // namespace

const std::vector<Step>& steps() {
  static const std::vector<Step> table{
      {{{"comments", comments}}, RemoveUnused::no, all_at_once},
      {{{"unused", unused}}, RemoveUnused::yes, all_at_once},
      {{{"kernels", kernels}}, RemoveUnused::yes, by_halves},
      {{{"statements", statements}}, RemoveUnused::yes, by_halves},
      {{{"text_statements", text_statements}}, RemoveUnused::yes, by_halves},
      {{{"directives", directives}}, RemoveUnused::no, by_halves},
      {{{"lines", lines}}, RemoveUnused::no, by_halves},
      // A failure can need a declaration and none of its uses.
      {{{"unused", unused}, {"statements", statements}}, RemoveUnused::no, by_halves},
      {{{"functions", functions}}, RemoveUnused::yes, by_halves},
      {{{"control_flow", control_flow}}, RemoveUnused::yes, all_at_once},
      {{{"callees", callees}, {"inlining", inlining}, {"return_values", return_values}},
       RemoveUnused::yes,
       all_at_once},
      {{{"constants", constants}, {"to_parameter", to_parameter}, {"operands", operands}},
       RemoveUnused::yes,
       all_at_once},
      {{{"variables", variables}, {"assignments", assignments}, {"indexing", indexing}},
       RemoveUnused::yes,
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
        {"array_sizes", array_sizes},
        {"literals", literals}},
       RemoveUnused::yes,
       all_at_once},
      {{{"helper_to_kernel", helper_to_kernel}, {"one_field_structs", one_field_structs}},
       RemoveUnused::yes,
       all_at_once},
  };
  return table;
}

const std::vector<Step>& fallback_steps() {
  static const std::vector<Step> table{
      {{{"builtin_calls", builtin_calls}}, RemoveUnused::yes, all_at_once},
      {{{"operands", operands}}, RemoveUnused::no, one_by_one},
      {{{"brackets", brackets}}, RemoveUnused::no, by_halves},
      {{{"tokens", token_runs}}, RemoveUnused::no, one_by_one},
  };
  return table;
}

}  // namespace clstress::passes
