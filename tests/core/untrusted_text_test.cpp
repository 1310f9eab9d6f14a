// Text from files stays text in a shell command and on a terminal.
#include <gmock/gmock.h>

#include "core/control_characters.hpp"
#include "core/json.hpp"
#include "core/process.hpp"
#include "core/shell_placeholder.hpp"

namespace clstress {
namespace {

TEST(ShellPlaceholder, IsOneUnchangedWordHoweverItIsQuoted) {
  const std::string path = "/a  b/it's \"x\" $(echo ran) `echo ran` *;\\";
  for (const char* command : {
           R"(printf '<%s>' {}/k)",
           R"(printf '<%s>' "{}"/k)",
           R"(printf '<%s>' '{}/k')",
           R"(: "it's"; printf '<%s>' "{}/k")",
           R"(: \'; f() { printf '<%s>' {}/k; }; f other)",
           R"x(printf '<%s>' "$(printf %s '{}')/k")x",
           R"x(printf '<%s>' "$(printf %s {})/k")x",
           R"(sh -c 'printf "<%s>" {}/k')",
           R"(bash -ec 'printf "<%s>" "{}/k"')",
           R"(sh -c "printf '<%s>' '{}/k'")",
           R"(eval "printf '<%s>' {}/k")",
       }) {
    const Invocation shell{.words = {"/bin/sh", "-c", with_variable_for_placeholder(command, "V")},
                           .environment = {{"V", path}}};
    EXPECT_EQ(run_process(shell, 60).output, "<" + path + "/k>") << command;
  }
}

TEST(ControlCharacters, AreReplacedInTextAndEscapedInJson) {
  const std::string text = "\x1b]0;x\a \u009b2J \x7f caf\u00e9 \u20ac\t\r\n";
  EXPECT_EQ(without_control_characters(text), "?]0;x? ?2J ? caf\u00e9 \u20ac\t\n");
  const std::string json = json_text(text);
  EXPECT_EQ(without_control_characters(json), json);
  EXPECT_EQ(Json::parse(json), text);
}

}  // namespace
}  // namespace clstress
