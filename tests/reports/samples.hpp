// Findings for the tests of each format.
#pragma once

#include <string>

#include "core/summary.hpp"

namespace clstress::testing {

// Would end or break an element, comment, string, fence or table of any format that took it as is.
std::string hostile_text();

// A crash with something in every section.
Finding full_finding();

// The same with its culprit, versions, origin and a known cause.
Finding diagnosed_finding();

// Three findings: one with hostile text everywhere, a full one that is filed, and a bare hang.
Summary hostile_summary();

}  // namespace clstress::testing
