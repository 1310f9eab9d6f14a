// Tells a crash on damaged memory, whose place is an accident, from one that has a place of its
// own.
#pragma once

#include "oracles/classifier.hpp"

namespace clstress {

// Whether declarations that nothing uses make the compiler die elsewhere. They move what the
// compiler allocates, and change nothing that it has to translate.
bool is_heap_corruption(const TestCase& test, const Outcome& failure, Classifier& classifier,
                        const Conditions& conditions);

}  // namespace clstress
