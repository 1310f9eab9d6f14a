// What the run of a captured launch says about the application's kernel.
#pragma once

#include <array>
#include <filesystem>
#include <string>

#include "core/outcome.hpp"
#include "core/target.hpp"
#include "language/parser.hpp"

namespace clstress {

// From the least to the most important.
enum class LaunchStatus {
  not_compared,
  right,
  undefined,             // The kernel's own code.
  wrong_in_application,  // The application got a wrong value, and our run a right one.
  fails,                 // A finding other than a wrong result.
  miscompiled,
};
constexpr auto names_of(LaunchStatus /*tag*/) {
  return std::array{"not-compared",         "right", "undefined",
                    "wrong-in-application", "fails", "miscompiled"};
}

struct LaunchResult {
  LaunchStatus status = LaunchStatus::not_compared;
  std::string detail;
  unsigned line = 0;  // Of the case's source that `detail` is about; 0 for none.
};

inline bool is_captured_launch(const TestCase& test) {
  return test.captured && !test.launch.kernel.empty();
}

// `outcome` is the classifier's for the case at `file`, whose side file may name the results that
// the application got.
LaunchResult judge_captured_launch(const TestCase& test, const std::filesystem::path& file,
                                   const Outcome& outcome, const Target& target, Parser& parser);

}  // namespace clstress
