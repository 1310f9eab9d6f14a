#include "mutators/mutator.hpp"

namespace clstress::crossover {

MutatorFunction splice_statement, splice_function, splice_expression;

Family table() {
  return {
      {"splice-statement", splice_statement, Intent::valid,
       "Splices in a statement of another program, with what it depends on", 2},
      {"splice-function", splice_function, Intent::valid,
       "Splices in a function of another program, with what it depends on, and calls it", 2},
      {"splice-expression", splice_expression, Intent::valid,
       "Replaces a value by an expression of another program, converted to fit", 2},
  };
}

}  // namespace clstress::crossover
