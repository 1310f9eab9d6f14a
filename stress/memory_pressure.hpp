// Puts a kernel under memory pressure, without changing what it computes.
#pragma once

#include <optional>

#include "core/test_case.hpp"
#include "language/program.hpp"

namespace clstress {

// Each kernel gets one more array of this size, private or local, which no compiler may remove.
// Nothing when no kernel can take one.
std::optional<TestCase> with_extra_array(const TestCase& test, const Program& program, Space space,
                                         std::uint64_t bytes);

}  // namespace clstress
