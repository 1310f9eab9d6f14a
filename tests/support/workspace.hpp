// A fixture for tests of whole commands: a private folder, and their JSON.
#pragma once

#include <gmock/gmock.h>

#include "core/json.hpp"
#include "core/scratch.hpp"
#include "core/text.hpp"
#include "tests/support/cli.hpp"
#include "tests/support/fake_icd.hpp"

namespace clstress::testing {

using Words = std::vector<std::string>;

inline Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

// The flags for the fake driver under these rules.
inline Words fake_flags(const std::string& rules = "", FakeBuild build = FakeBuild::plain) {
  return {"-t", fake_icd_path(build), "--env", "FAKE_ICD_RULES=" + rules};
}

inline std::vector<Json> json_lines(const std::string& text) {
  std::vector<Json> lines;
  for (const std::string_view line : split(text, '\n')) lines.push_back(Json::parse(line));
  return lines;
}

class Workspace : public ::testing::Test {
 protected:
  std::string at(const std::string& name) const { return folder_.path() / name; }

  std::string put(const std::string& name, const std::string& bytes) const {
    write_file(at(name), bytes, Durability::cached);
    return at(name);
  }

  // What the command prints with --json, when it ends with this status.
  static Json json_of(const Words& words, int status) {
    const CliResult result = run_clstress(words + Words{"--json"});
    EXPECT_EQ(result.status, status) << result.err;
    return Json::parse(result.out);
  }

 private:
  ScratchFolder folder_;
};

}  // namespace clstress::testing
