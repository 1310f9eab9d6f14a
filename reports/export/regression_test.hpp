// A finding as a regression test in the format of the project that has to fix it
// (docs/diagnosis.md). The test fails on the buggy compiler and passes on a sound one.
#pragma once

#include <array>
#include <map>
#include <string>

#include "core/finding.hpp"
#include "language/parser.hpp"

namespace clstress {

enum class TestFormat { piglit, pocl, lit };
constexpr auto names_of(TestFormat /*tag*/) { return std::array{"piglit", "pocl", "lit"}; }

struct RegressionTest {
  std::map<std::string, std::string> files;  // By name, with no folder.
  std::string place;                         // Where they go in the project's tree.
};

// Runs no driver. The parser has the dialect of the finding's target. Throws an Error that says
// why, if the format cannot express the finding.
RegressionTest regression_test(const Finding& finding, TestFormat format, Parser& parser);

}  // namespace clstress
