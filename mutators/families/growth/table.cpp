#include "mutators/mutator.hpp"

namespace clstress::growth {

MutatorFunction deepen_call_chain, deepen_nesting, lengthen_dependency_chain,
    conditional_barrier_run, deepen_struct_nesting, repeat_statement_run, multiply_live_values;

// The weights are low because each hang costs a whole timeout.
Family table() {
  return {
      {"deepen-call-chain", deepen_call_chain, Intent::valid,
       "Passes a value through a long chain of helpers", 0.15},
      {"deepen-nesting", deepen_nesting, Intent::valid,
       "Nests a statement in many branches or loops", 0.15},
      {"lengthen-dependency-chain", lengthen_dependency_chain, Intent::valid,
       "Passes a value through many steps that each use the last two", 0.15},
      {"conditional-barrier-run", conditional_barrier_run, Intent::valid,
       "Adds a run of barriers, each under its own condition", 0.1},
      {"deepen-struct-nesting", deepen_struct_nesting, Intent::valid,
       "Passes a value through deeply nested structs", 0.15},
      {"repeat-statement-run", repeat_statement_run, Intent::valid,
       "Repeats a branch, loop or update many times", 0.15},
      {"multiply-live-values", multiply_live_values, Intent::valid,
       "Keeps many loaded values live across a statement", 0.15},
  };
}

}  // namespace clstress::growth
