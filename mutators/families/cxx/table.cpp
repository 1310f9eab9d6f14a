// These apply only to cases in C++ for OpenCL, where they weigh as much as the other families.
#include "mutators/mutator.hpp"

namespace clstress::cxx {

MutatorFunction pass_through_template, operator_to_functor, function_to_template,
    repeat_by_template, literal_to_constant_expression, statement_to_lambda, alias_by_reference,
    access_through_reference, parameter_to_reference, wrap_in_class, store_in_destructor,
    count_by_destructor, loop_over_range, deduce_variable_type, dispatch_on_address_space,
    cast_address_space;

Family table() {
  return {
      {"pass-through-template", pass_through_template, Intent::equivalent,
       "Passes a value through a function template", 6},
      {"operator-to-functor", operator_to_functor, Intent::equivalent,
       "Moves an operation into a class template's call operator, or a generic lambda", 6},
      {"function-to-template", function_to_template, Intent::equivalent,
       "Makes a helper a template over the type of a variable", 3},
      {"repeat-by-template", repeat_by_template, Intent::valid,
       "Repeats a statement by a recursive template or a fold expression", 6},
      {"literal-to-constant-expression", literal_to_constant_expression, Intent::equivalent,
       "Computes an integer by a recursive template or constexpr function", 2},
      {"statement-to-lambda", statement_to_lambda, Intent::equivalent,
       "Moves a statement into a lambda that captures by reference", 6},
      {"alias-by-reference", alias_by_reference, Intent::equivalent,
       "Binds a reference to a variable, and uses both", 6},
      {"access-through-reference", access_through_reference, Intent::equivalent,
       "Sends a load or store through a function that returns a reference", 8},
      {"parameter-to-reference", parameter_to_reference, Intent::valid,
       "Makes a helper take a number by reference", 3},
      {"wrap-in-class", wrap_in_class, Intent::equivalent,
       "Carries a value through constructors, a base class or a conversion", 10},
      {"store-in-destructor", store_in_destructor, Intent::equivalent,
       "Leaves a store to a destructor", 6},
      {"count-by-destructor", count_by_destructor, Intent::valid,
       "Adds an object whose destructor changes a variable", 6},
      {"loop-over-range", loop_over_range, Intent::valid, "Runs a statement in a range-based loop",
       6},
      {"deduce-variable-type", deduce_variable_type, Intent::equivalent,
       "Declares a variable with auto", 3},
      {"dispatch-on-address-space", dispatch_on_address_space, Intent::equivalent,
       "Loads through overloads or specialisations for each address space", 6},
      {"cast-address-space", cast_address_space, Intent::equivalent,
       "Takes an address to the generic space and back, with addrspace_cast", 6},
  };
}

}  // namespace clstress::cxx
