// The parts of a reduction, in the order in which they come.
#pragma once

#include "reducer/workbench.hpp"

namespace clstress::reduction {

// Derives a mutant again from its parent, without the mutations that do not matter.
void undo_mutations(Workbench& bench);

// Makes the case self-contained, neutral, formatted and free of dead code, in one test if it can.
// So a reduction that is cut short still leaves something fit to show.
void tidy(Workbench& bench);

// Tries a step's opportunities in chunks. A first search is bolder than a later one.
void search(Workbench& bench, const passes::Step& step, bool is_first);

// Drops the guard, and renames and formats what the failure allows.
void polish(Workbench& bench);

// Of what a hang repeats, keeps enough to outlast the limit. True when so little is left that the
// passes may find more.
bool thin_repeats(Workbench& bench);

}  // namespace clstress::reduction
