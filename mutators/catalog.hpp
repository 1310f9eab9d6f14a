// Every mutator.
// The build finds each folder of mutators/families that has a table.cpp.
#pragma once

#include <string>
#include <vector>

#include "mutators/mutator.hpp"

namespace clstress {

const std::vector<Mutator>& all_mutators();

// By the names of mutators or families, in any letter case; all of them for no names. Throws for
// a name that is neither.
std::vector<Mutator> select_mutators(const std::vector<std::string>& names);

}  // namespace clstress
