// Runs the built clstress as a user would.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace clstress::testing {

struct CliResult {
  int status = -1;  // -1 when it did not exit by itself.
  std::string out;
  std::string err;
};

CliResult run_clstress(std::vector<std::string> arguments,
                       std::map<std::string, std::optional<std::string>> environment = {},
                       const std::string& input = "");

// Expects exit status 2, nothing on stdout, and one line on stderr that holds `cause`.
void expect_refusal(const CliResult& result, const std::string& cause);

}  // namespace clstress::testing
