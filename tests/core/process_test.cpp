#include "core/process.hpp"

#include <gmock/gmock.h>

#include "core/error.hpp"
#include "core/units.hpp"
#include "core/words.hpp"

namespace clstress {
namespace {

TEST(Process, ReturnsOutputAndExitCode) {
  const Completion done = run_process(
      {.words = {"sh", "-c", "echo $WORD; echo b >&2; exit 3"}, .environment = {{"WORD", "a"}}},
      60);
  EXPECT_EQ(done.exit_code, 3);
  EXPECT_EQ(done.output, "a\nb\n");
}

TEST(Process, EndsAtItsLimit) {
  EXPECT_EQ(run_process({.words = {"sleep", "1000"}}, 0.1).exit_code, std::nullopt);
}

TEST(Process, NamesAProgramThatIsMissing) {
  EXPECT_THAT([] { run_process({.words = {"no-such-program"}}, 60); },
              ::testing::ThrowsMessage<Error>(::testing::HasSubstr("no-such-program: No such")));
}

TEST(Words, SurviveARealShell) {
  const std::vector<std::string> words{"printf", "<%s>", "it's", "$HOME `id`", "", "a\\b\"c"};
  EXPECT_EQ(split_words(shell_line(words)), words);
  EXPECT_EQ(run_process({.words = {"sh", "-c", shell_line(words)}}, 60).output,
            "<it's><$HOME `id`><><a\\b\"c>");
}

TEST(Units, ParseAsDocumented) {
  EXPECT_EQ(parse_duration("0.5"), 0.5);
  EXPECT_EQ(parse_duration("10m"), 600);
  EXPECT_EQ(parse_duration("8H"), 28800);
  EXPECT_EQ(parse_size("512M"), 512U << 20);
  for (const char* bad : {"", "-1", "0", "nan", "inf", "3x"}) {
    EXPECT_THROW(parse_duration(bad), Error) << bad;
    EXPECT_THROW(parse_size(bad), Error) << bad;
  }
}

}  // namespace
}  // namespace clstress
