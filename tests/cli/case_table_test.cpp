// tests/cases/cases.tsv on the six drivers: each row's verdict, and the groups of its causes.
#include "tests/support/case_table.hpp"

#include "core/case_file.hpp"
#include "language/joining.hpp"
#include "language/parser.hpp"
#include "tests/support/workspace.hpp"

namespace clstress::testing {
namespace {

using Groups = std::set<std::set<std::string>>;

Groups groups_in(const std::map<std::string, std::set<std::string>>& members) {
  Groups groups;
  for (const auto& [key, files] : members) groups.insert(files);
  return groups;
}

// Other names, other lines, and code that has nothing to do with the failure.
TestCase disguised(TestCase test) {
  Parser parser(full_dialect());
  const ParsedCase parsed_case{test, parser.parse(test)};
  test.source = "// Padding.\n\n\nint unrelated(int a, int b) { return a * b - (a >> 2); }\n\n" +
                joined(std::array{&parsed_case}).source + "typedef struct { float x; } unused;\n";
  return test;
}

class CaseTable : public Workspace, public ::testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override {
    for (const CaseRow& row : case_rows()) {
      if (row.driver != GetParam()) continue;
      const std::string name = row.depth + "-" + row.file;
      const TestCase test{read_file(case_path(row.file)), row.options,
                          parse_name<Depth>(row.depth)};
      write_case(at("plain/" + name), test, Durability::cached);
      write_case(at("disguised/" + name), disguised(test), Durability::cached);
      rows[name] = row;
    }
  }

  static void expect_row(const Json& outcome, const CaseRow& row) {
    SCOPED_TRACE(row.file);
    EXPECT_EQ(outcome["verdict"], row.verdict);
    EXPECT_EQ(outcome["stage"], row.stage);
    const bool exited = outcome["reason"] == "exit";
    EXPECT_EQ(exited ? "exit " + outcome["exit_code"].dump() : outcome.value("signal", ""),
              row.ends_by);
    EXPECT_EQ(outcome.value("blame", ""), row.cause.empty() ? "" : "driver");
  }

  std::map<std::string, CaseRow> rows;
};

TEST_P(CaseTable, GivesEachVerdictAndGroupsByCause) {
  // On a quick machine, one of Intel's hangs leaves the optimiser for the back end after about 4 s.
  const std::string timeout = GetParam() == "intelcpu" ? "3" : "8";
  const Words flags{"-t", driver_path(GetParam()), "--timeout", timeout, "--memory", "10G"};
  const CliResult checked =
      run_clstress(Words{"check", at("plain"), "--oracle", "none", "--json"} + flags);
  EXPECT_EQ(checked.status, 1) << checked.err;
  std::map<std::string, std::set<std::string>> by_cause;
  std::map<std::string, std::set<std::string>> by_signature;
  const std::vector<Json> outcomes = json_lines(checked.out);
  ASSERT_EQ(outcomes.size(), rows.size());
  for (const Json& outcome : outcomes) {
    const std::string name = fs::path(outcome["file"].get<std::string>()).filename();
    expect_row(outcome, rows.at(name));
    if (!rows[name].cause.empty()) by_cause[rows[name].cause].insert(name);
    if (outcome.contains("kind")) by_signature[outcome["signature"]].insert(name);
  }
  EXPECT_EQ(groups_in(by_signature), groups_in(by_cause));

  const Json summary = json_of(Words{"triage", at("disguised"), "-o", at("out"), "--no-reduce",
                                     "--oracle", "none", "-j", "1"} +
                                   flags,
                               1);
  std::map<std::string, std::set<std::string>> triaged;
  for (const Json& finding : summary["findings"]) {
    bool has_valid_member = false;
    for (const std::string member : finding["members"]) {
      const std::string name = fs::path(member).filename();
      triaged[finding["signature"]].insert(name);
      has_valid_member |= rows.at(name).valid == "yes";
    }
    EXPECT_EQ(finding["valid"], has_valid_member) << finding["signature"];
  }
  EXPECT_EQ(groups_in(triaged), groups_in(by_cause)) << ::testing::PrintToString(triaged);
}

INSTANTIATE_TEST_SUITE_P(Drivers, CaseTable,
                         ::testing::Values("pocl3", "pocl7", "intelcpu", "rusticl", "clover",
                                           "oclgrind"),
                         [](const auto& driver) { return driver.param; });

}  // namespace
}  // namespace clstress::testing
