// The man page and the completion scripts, as man and each shell read them.
#include <gmock/gmock.h>

#include "core/files.hpp"
#include "core/process.hpp"
#include "core/scratch.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "tests/support/cli.hpp"
#include "tests/support/paths.hpp"

namespace clstress::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string output_of(std::vector<std::string> words) {
  static const ScratchFolder home;  // zsh keeps an index there, which is slow to make.
  const Completion completion =
      run_process({.words = std::move(words),
                   .environment = {{"PATH", build_path("bin").string() + ":/usr/bin:/bin"},
                                   {"HOME", home.path()},
                                   {"OCL_ICD_VENDORS", driver_path("oclgrind")}},
                   .directory = home.path()},
                  120);
  EXPECT_EQ(completion.exit_code, 0) << completion.output;
  return completion.output;
}

TEST(ManPage, HasEveryCommandAndFlagOfTheHelp) {
  const std::string page =
      output_of({"sh", "-c", "clstress --man-page | groff -man -ww -Tascii -P-cbou -rLL=999n"});
  EXPECT_THAT(page, ::testing::Not(HasSubstr("troff:")));
  const std::string help = run_clstress({"--help"}).out;
  const std::size_t list = help.find("Commands:\n");
  const std::string rows = help.substr(list, help.find("\n\n", list) - list);
  std::vector<std::string> commands;
  for (const std::string_view row : split(rows, '\n')) {
    if (row.starts_with("  ")) commands.push_back(split_words(row).front());
  }
  ASSERT_THAT(commands, Contains("capture"));
  for (const std::string& command : commands) {
    const std::size_t begin = page.find("\n   clstress " + command + " [");
    ASSERT_NE(begin, std::string::npos) << command;
    const std::string section = page.substr(begin, page.find("\n   clstress ", begin + 1) - begin);
    const std::string flags = run_clstress({command, "--help"}).out;
    for (const std::string_view row : split(flags, '\n')) {
      if (!row.starts_with("  -") || row.starts_with("  -h,")) continue;
      EXPECT_THAT(section, HasSubstr(replace_all(split_words(row).front(), ",", ", "))) << command;
    }
  }
}

// Each takes the line as $1, and prints what Tab would offer at its end.
const std::map<std::string, std::string> completers{
    {"bash", R"sh(eval "$(clstress --completion bash)"
       read -ra COMP_WORDS <<<"$1"; COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
       _clstress clstress "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}")sh"},
    {"fish", R"sh(clstress --completion fish | source; complete -C $argv[2] | cut -f1)sh"},
    {"zsh", R"sh(rm -f ready offered; zmodload zsh/zpty; zpty shell zsh -fi
       zpty -w shell 'autoload compinit; compinit -uC; eval "$(clstress --completion zsh)"'
       zpty -w shell 'finish() { print -- ${${(z)BUFFER}[-1]} >offered; exit }; zle -N finish'
       zpty -w shell 'bindkey ^X finish; touch ready'
       until [[ -e ready ]]; do zpty -rt shell >/dev/null; sleep 0.05; done
       zpty -wn shell "$1"$'\t\C-X'; zpty -r shell >/dev/null; cat offered)sh"}};

class Completing : public ::testing::TestWithParam<std::string> {
 protected:
  static std::vector<std::string> offered(const std::string& line) {
    return split_words(output_of({GetParam(), "-c", completers.at(GetParam()), "test", line}));
  }
};

TEST_P(Completing, OffersCommandsFlagsValuesAndTargets) {
  EXPECT_THAT(offered("clstress doc"), ElementsAre("doctor"));
  EXPECT_THAT(offered("clstress check --dep"), ElementsAre("--depth"));
  EXPECT_THAT(offered("clstress check --depth la"), ElementsAre("launch"));
  EXPECT_THAT(offered("clstress check -t oclg"), ElementsAre("oclgrind"));
}

INSTANTIATE_TEST_SUITE_P(Shells, Completing, ::testing::Values("bash", "zsh", "fish"),
                         [](const auto& shell) { return shell.param; });

}  // namespace
}  // namespace clstress::testing
