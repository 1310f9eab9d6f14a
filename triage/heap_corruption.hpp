// Recognises a crash that heap corruption causes. Its stack says nothing about the bug.
#pragma once

#include "oracles/classifier.hpp"

namespace clstress {

// Whether adding unused declarations moves the crash to another place. They change the compiler's
// heap layout, but not the code that it compiles.
bool is_heap_corruption(const TestCase& test, const Outcome& failure, Classifier& classifier,
                        const Conditions& conditions);

}  // namespace clstress
