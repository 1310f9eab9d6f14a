// Which cases are safe and worth launching without a guard.
#pragma once

#include "language/parsed_case.hpp"
#include "language/parser.hpp"

namespace clstress {

// Whether the reference executor proves every kernel defined, and fixes some value that they store.
bool is_comparable(const ParsedCase& parsed_case, Parser& parser);

}  // namespace clstress
