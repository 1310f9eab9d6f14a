// A mutator is one function in one file, and one row in its family's table.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "core/names.hpp"

namespace clstress {

class Mutation;

enum class Intent {
  equivalent,  // The mutant gives its parent's results.
  valid,       // The mutant breaks no rule that its parent keeps.
  invalid,     // The mutant has one more mistake than its parent.
};
constexpr auto names_of(Intent /*tag*/) { return std::array{"equivalent", "valid", "invalid"}; }

// A nonstandard mutator may add a compiler's extension or implementation-defined code, such as
// irreducible control flow. Its mutants can show a crash, but not a wrong result or a wrong
// refusal.
enum class Conformance { standard, nonstandard };

// Records its edits and returns true, or returns false if it applies nowhere in the program.
using MutatorFunction = bool(Mutation&);

struct Mutator {
  std::string_view name;
  MutatorFunction* apply;
  Intent intent;
  std::string_view summary;
  // How often it is chosen, relative to 1. Low if its mutants are few, or costly to compile.
  double weight = 1;
  Conformance conformance = Conformance::standard;
  std::string_view family;  // Set by the catalog.
};

using Family = std::vector<Mutator>;

}  // namespace clstress
