// What the writers of each format share. Their findings are already anonymous.
#pragma once

#include <stdexcept>

#include "reports/export/regression_test.hpp"

namespace clstress::exported {

// Its message completes "cannot be a piglit test: ".
class Inexpressible : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// `stem` has only lower-case letters, digits and hyphens.
RegressionTest piglit_test(const Finding& finding, const std::string& stem, Parser& parser);
RegressionTest pocl_test(const Finding& finding, const std::string& stem);
RegressionTest lit_test(const Finding& finding, const std::string& stem, Parser& parser);

// Lines for a comment: the title, where the test is from, and the variables that it was seen with.
std::vector<std::string> description_lines(const Finding& finding);

// Whether a sound compiler refuses the kernel. Throws for one that it may refuse or accept.
bool must_be_refused(const Finding& finding, Parser& parser);

}  // namespace clstress::exported
