#include "tests/support/cli.hpp"

#include <fcntl.h>

#include <gmock/gmock.h>

#include "core/process.hpp"
#include "core/scratch.hpp"
#include "core/text.hpp"
#include "tests/support/paths.hpp"

namespace clstress::testing {

CliResult run_clstress(std::vector<std::string> arguments,
                       std::map<std::string, std::optional<std::string>> environment,
                       const std::string& input) {
  const ScratchFolder folder;
  write_file(folder.path() / "in", input, Durability::cached);
  const Descriptor in(open((folder.path() / "in").c_str(), O_RDONLY | O_CLOEXEC));
  const Descriptor out(open((folder.path() / "out").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  arguments.insert(arguments.begin(), build_path("bin/clstress"));
  const Completion completion = run_process({.words = std::move(arguments),
                                             .environment = std::move(environment),
                                             .descriptors = {{0, in.get()}, {1, out.get()}}},
                                            580);
  return {completion.exit_code.value_or(-1), read_file(folder.path() / "out"), completion.output};
}

void expect_refusal(const CliResult& result, const std::string& cause) {
  EXPECT_EQ(result.status, 2) << result.err;
  EXPECT_EQ(result.out, "");
  EXPECT_THAT(result.err, ::testing::HasSubstr(cause));
  EXPECT_EQ(split(result.err, '\n').size(), 1U) << result.err;
}

}  // namespace clstress::testing
