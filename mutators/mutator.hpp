// A mutator is one function in one file, and one row in its family's table.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "core/names.hpp"

namespace clstress {

class Mutation;

enum class Intent {
  equivalent,  // The same results.
  valid,       // It must compile.
  invalid,     // It must be diagnosed.
};
constexpr auto names_of(Intent /*tag*/) { return std::array{"equivalent", "valid", "invalid"}; }

// Records its edits and returns true, or returns false when the program offers it nothing.
using MutatorFunction = bool(Mutation&);

struct Mutator {
  std::string_view name;
  MutatorFunction* apply;
  Intent intent;
  std::string_view summary;
  // How often it is drawn, against 1. Low for those with few distinct mutants, or dear ones.
  double weight = 1;
  std::string_view family;  // Set by the catalog.
};

using Family = std::vector<Mutator>;

}  // namespace clstress
