// The list of all mutators. The build finds each folder of mutators/families that has a table.cpp.
#pragma once

#include <string>
#include <vector>

#include "core/target.hpp"
#include "mutators/mutator.hpp"

namespace clstress {

const std::vector<Mutator>& all_mutators();

// By the names of mutators or families, in any letter case; all of them for no names. Throws for
// a name that is neither.
std::vector<Mutator> select_mutators(const std::vector<std::string>& names);

// Removes those that do not apply to this kind of target: an offline compiler has only one route.
std::vector<Mutator> mutators_for(TargetKind kind, std::vector<Mutator> mutators);

}  // namespace clstress
