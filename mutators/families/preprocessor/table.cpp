#include "mutators/mutator.hpp"

namespace clstress::preprocessor {

MutatorFunction operator_to_macro, paste_name, repeat_by_macro, conditional_compilation;

Family table() {
  return {
      {"operator-to-macro", operator_to_macro, Intent::equivalent,
       "Spells an operation by macros that forward their arguments or take the operator as one",
       0.3},
      {"paste-name", paste_name, Intent::equivalent,
       "Builds the name of a function or variable by pasting two tokens", 0.2},
      {"repeat-by-macro", repeat_by_macro, Intent::valid,
       "Repeats a statement by nested macros, as kernels unrolled by hand do", 0.4},
      {"conditional-compilation", conditional_compilation, Intent::equivalent,
       "Puts a statement under an #if that holds on every conforming compiler", 0.3},
  };
}

}  // namespace clstress::preprocessor
