// Random programs that are safe by construction: every variable has a value, every loop a bound,
// and work-items share memory only across barriers. Only the code behind `if (never)` is wild.
#pragma once

#include "core/dialect.hpp"
#include "core/random.hpp"
#include "core/test_case.hpp"

namespace clstress::oracles {

TestCase safe_program(Random& random, const Dialect& dialect);

}  // namespace clstress::oracles
