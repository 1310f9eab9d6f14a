#include "mutators/mutator.hpp"

namespace clstress::opencl_2 {

MutatorFunction mix_spaces_in_pointer, ask_pointer_its_space, keep_in_program_variable,
    link_program_variables, pass_variable_through_pipe, reserve_pipe_packets, compute_in_block,
    enqueue_block, enqueue_after_event, enqueue_own_function, query_block_kernel;

Family table() {
  return {
      {"mix-spaces-in-pointer", mix_spaces_in_pointer, Intent::valid,
       "Stores through a generic pointer whose address space is chosen at run time"},
      {"ask-pointer-its-space", ask_pointer_its_space, Intent::valid,
       "Narrows a generic pointer with to_global, to_local or to_private, or asks for its fence",
       0.7},
      {"keep-in-program-variable", keep_in_program_variable, Intent::valid,
       "Accumulates a value in a __global variable or array, of the program or static in a "
       "function"},
      {"link-program-variables", link_program_variables, Intent::valid,
       "Follows __global variables whose initialisers point at each other", 0.7},
      {"pass-variable-through-pipe", pass_variable_through_pipe, Intent::valid,
       "Reads a variable, which may be a struct, from a new pipe, or writes it to one"},
      {"reserve-pipe-packets", reserve_pipe_packets, Intent::valid,
       "Reserves packets of a new pipe for a work-item or its group, moves one, and commits", 0.7},
      {"compute-in-block", compute_in_block, Intent::valid,
       "Computes a value in a block that captures its variables, called at once or by name"},
      {"enqueue-block", enqueue_block, Intent::valid,
       "Enqueues a block that captures a value, and may take local memory"},
      {"enqueue-after-event", enqueue_after_event, Intent::valid,
       "Enqueues a block that waits for a user event, with a marker or profiling after it", 0.7},
      {"enqueue-own-function", enqueue_own_function, Intent::valid,
       "Enqueues a block that calls one of the program's kernels or helpers", 0.5},
      {"query-block-kernel", query_block_kernel, Intent::valid,
       "Asks for the work-group or sub-group sizes that a block would have as a kernel", 0.6},
  };
}

}  // namespace clstress::opencl_2
