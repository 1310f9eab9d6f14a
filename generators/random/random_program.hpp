// Random kernels that are well defined by construction.
#pragma once

#include "core/dialect.hpp"
#include "core/random.hpp"
#include "core/test_case.hpp"
#include "generators/avoid_list.hpp"

namespace clstress::generators {

// An entry of `avoid` with nothing but "barrier", "if" and "loop" would hide many other bugs too,
// so one program in four ignores such entries.
TestCase random_program(Random& random, const Dialect& dialect, const AvoidList& avoid = {});

}  // namespace clstress::generators
