// Short neutral names, so that a result shows nothing of the code that it came from.
#pragma once

#include "reducer/passes/pass.hpp"

namespace clstress::passes {

// One opportunity for each name that the file declares. Applied together, they give files that
// differ only in their names the same text.
PassFunction declared_names;
// In a file that does not compile, also every other word that may be the author's.
PassFunction all_names;

}  // namespace clstress::passes
