#include "mutators/mutator.hpp"

namespace clstress::work_groups {

MutatorFunction scatter_barriers, branch_round_barriers, loop_round_barrier, switch_round_barriers,
    jump_into_barrier_loop, hide_barrier_in_helpers, hold_across_barrier, exchange_through_local,
    reduce_in_local_memory, fence_memory_access, call_work_group_function, call_sub_group_function,
    require_group_size;

Family table() {
  return {
      {"scatter-barriers", scatter_barriers, Intent::valid,
       "Puts barriers into the program's own loops, branches and helpers", 0.6},
      {"branch-round-barriers", branch_round_barriers, Intent::valid,
       "Puts barriers under a run of uniform conditions, with else branches and early returns"},
      {"loop-round-barrier", loop_round_barrier, Intent::valid,
       "Repeats a statement and a barrier in a loop that may have further exits"},
      {"switch-round-barriers", switch_round_barriers, Intent::valid,
       "Puts barriers in the cases of a uniform switch, some of which fall through"},
      {"jump-into-barrier-loop", jump_into_barrier_loop, Intent::valid,
       "Gives a loop that holds a barrier a second entry, by a uniform goto", 0.6,
       Conformance::nonstandard},
      {"hide-barrier-in-helpers", hide_barrier_in_helpers, Intent::valid,
       "Sends a value through a chain of helpers, the last of which holds a barrier"},
      {"hold-across-barrier", hold_across_barrier, Intent::valid,
       "Keeps a private array, or a pointer into it, alive across a barrier"},
      {"exchange-through-local", exchange_through_local, Intent::valid,
       "Gives each work-item a neighbour's value of a variable, through a local array"},
      {"reduce-in-local-memory", reduce_in_local_memory, Intent::valid,
       "Combines a value across the work-group in a tree, with a barrier at each level", 0.7},
      {"fence-memory-access", fence_memory_access, Intent::equivalent,
       "Puts memory fences around a statement that uses shared memory", 0.5},
      {"call-work-group-function", call_work_group_function, Intent::valid,
       "Reduces, scans, broadcasts or votes across the work-group"},
      {"call-sub-group-function", call_sub_group_function, Intent::valid,
       "Reduces, scans, broadcasts or waits across a sub-group, in some sub-groups only"},
      {"require-group-size", require_group_size, Intent::valid,
       "Fixes a kernel's work-group size, often at one that is odd or has three dimensions", 0.5},
  };
}

}  // namespace clstress::work_groups
