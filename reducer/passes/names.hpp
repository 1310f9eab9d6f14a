// Short neutral names, so that a result shows nothing of the code that it came from.
#pragma once

#include "reducer/passes/pass.hpp"

namespace clstress::passes {

// One opportunity for each name that the file declares. Applied together, they give files that
// differ only in their names the same text.
PassFunction declared_names;
// In a file that does not compile, this also renames undeclared words that may be the user's.
PassFunction all_names;

}  // namespace clstress::passes
