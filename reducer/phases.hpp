// The phases of a reduction, in the order in which they run.
#pragma once

#include "reducer/reducer.hpp"

namespace clstress::reduction {

// Derives a mutant again from its parent, without the mutations that the failure does not need.
void undo_mutations(Reducer& reducer);

// For a wrong result: drops the user's `expect` and assume_defined, if the oracles find the result
// wrong anyway. They hold for the input alone.
void drop_assumptions(Reducer& reducer);

// Resolves includes and macros, removes dead code, renames and formats, in one test if possible.
// A reduction that is cut short then still leaves a case that can be shared.
void normalise(Reducer& reducer);

// For a wrong result: removes the stores that the first wrong value does not need, so that later
// edits cannot trade this miscompilation for another in the same kernel.
void isolate_wrong_value(Reducer& reducer);

// For a wrong result: launches only the work-item or the work-group that stores the wrong value,
// with only the data that it reads.
void shrink_launch(Reducer& reducer);

// For a wrong result: removes the code that does not run, and that which no store depends on.
void slice(Reducer& reducer);

// For a wrong result: replaces what has one value in the launch by that value.
void use_known_values(Reducer& reducer);

// For a wrong result: tries a kernel that only calls one of the case's built-ins, with the
// arguments that the call had. True if that is now the current case.
bool extract_builtin_call(Reducer& reducer);

// Tries a step's opportunities in chunks. A step's first search starts with larger chunks.
void search(Reducer& reducer, const passes::Step& step, bool is_first);

// All that is done to a SPIR-V module, in place of the other phases.
void reduce_module(Reducer& reducer);

// Formats, renames and removes the guard, as far as the failure allows.
void finish(Reducer& reducer);

// For a hang: cuts repeated code down to the number of copies that still outlasts the limit. True
// when no copies are left, so that the passes may find more to remove.
bool reduce_repeat_count(Reducer& reducer);

}  // namespace clstress::reduction
