#include "mutators/mutator.hpp"

namespace clstress::address_space {

MutatorFunction wrong_parameter_space, wrong_variable_space, wrong_return_space, wrong_field_space,
    wrong_cast_space, pass_to_unqualified_helper, cast_space_away_for_helper, copy_to_private,
    load_through_generic_helper, clone_helper_for_space, pointer_through_integer,
    launder_address_space, pointer_in_struct, pointer_from_helper, constant_pointer_table,
    constant_linked_nodes;

Family table() {
  return {
      {"wrong-parameter-space", wrong_parameter_space, Intent::invalid,
       "Drops, changes or adds the address space of a helper's parameter", 1},
      {"wrong-variable-space", wrong_variable_space, Intent::invalid,
       "Drops, changes or adds the address space of a pointer variable", 0.5},
      {"wrong-return-space", wrong_return_space, Intent::invalid,
       "Drops, changes or adds the address space of a returned pointer", 0.5},
      {"wrong-field-space", wrong_field_space, Intent::invalid,
       "Drops, changes or adds the address space of a pointer in a struct", 0.5},
      {"wrong-cast-space", wrong_cast_space, Intent::invalid,
       "Drops, changes or adds the address space in a pointer cast", 0.7},
      {"pass-to-unqualified-helper", pass_to_unqualified_helper, Intent::invalid,
       "Passes a qualified pointer to a new helper that names no space", 0.7},
      {"cast-space-away-for-helper", cast_space_away_for_helper, Intent::valid,
       "Passes a pointer through an integer to a helper that names no space", 0.5},
      {"copy-to-private", copy_to_private, Intent::valid,
       "Passes a private copy to a helper that names no space", 0.4},
      {"load-through-generic-helper", load_through_generic_helper, Intent::valid,
       "Loads through a helper that takes a generic pointer", 0.6},
      {"clone-helper-for-space", clone_helper_for_space, Intent::valid,
       "Clones a helper for another address space, and calls either"},
      {"pointer-through-integer", pointer_through_integer, Intent::valid,
       "Casts a pointer to an integer and back"},
      {"launder-address-space", launder_address_space, Intent::valid,
       "Casts a pointer through an integer to another address space", 0.6},
      {"pointer-in-struct", pointer_in_struct, Intent::valid,
       "Keeps a pointer in a private struct"},
      {"pointer-from-helper", pointer_from_helper, Intent::equivalent,
       "Gets an element's address from a helper", 0.4},
      {"constant-pointer-table", constant_pointer_table, Intent::valid,
       "Loads through a __constant table of pointers", 0.6},
      {"constant-linked-nodes", constant_linked_nodes, Intent::valid,
       "Walks __constant structs that point at each other", 0.6},
  };
}

}  // namespace clstress::address_space
