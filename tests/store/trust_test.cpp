#include "store/trust.hpp"

#include <gmock/gmock.h>

#include <cstdlib>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/scratch.hpp"

namespace clstress {
namespace {

class Trust : public ::testing::Test {
 protected:
  Trust() { setenv("XDG_STATE_HOME", state_.path().c_str(), 1); }

 private:
  ScratchFolder state_;
};

TEST_F(Trust, NeedsNoRecordForOrdinaryOptions) {
  for (const char* options :
       {"", "-cl-std=CL1.2 -cl-opt-disable -w -Werror -O0 -g -cl-nv-maxrregcount=32",
        R"(-D N=-1 -DM=a,b -D "SUM=a - b" -U X -I /usr/include -I"/my files")"}) {
    EXPECT_NO_THROW(refuse_untrusted_options(options, "k")) << options;
  }
}

TEST_F(Trust, HoldsBackOptionsThatMightLoadOrWriteAFile) {
  for (const char* options :
       {"-fplugin=a.so", "-w -fpass-plugin=a.so", "-Xclang -load -Xclang a.so", "-B tools", "@more",
        "-o file", "-MF file", "--config=a.cfg", "-Wp,-load,a.so", "-D -fplugin=a.so",
        "-D \"A -fpass-plugin=a.so\"", "'-DA\t@more'"}) {
    EXPECT_THROW(refuse_untrusted_options(options, "k"), Error) << options;
  }
}

TEST_F(Trust, CoversNamedOptionsButNoRearrangementOfThem) {
  trust_options("-DA -Xclang -verify -include mine.h");
  EXPECT_NO_THROW(refuse_untrusted_options("-cl-std=CL2.0 -Xclang -verify -include mine.h", "k"));
  EXPECT_THROW(refuse_untrusted_options("-Xclang mine.h", "k"), Error);
}

TEST_F(Trust, CoversATargetOnlyAsAWhole) {
  const Target named{.library = "/a.so", .environment = {{"A", "1"}}, .wrapper = {"nice"}};
  trust_target(named);
  EXPECT_TRUE(is_trusted_target(named));
  std::vector<Target> others(4, named);
  others[0].library = "/b.so";
  others[1].environment["LD_PRELOAD"] = "/b.so";
  others[2].wrapper.emplace_back("sh");
  others[3].command = {"sh", "{}"};
  for (const Target& other : others) EXPECT_FALSE(is_trusted_target(other));
}

TEST_F(Trust, CoversAnActionInOneCampaignOnly) {
  trust_flag("mine", "run-bodies", {""});
  trust_flag("mine", "seeds", {"/seeds"});
  EXPECT_TRUE(is_trusted_flag("mine", "run-bodies", {""}));
  EXPECT_FALSE(is_trusted_flag("theirs", "run-bodies", {""}));
  EXPECT_TRUE(is_trusted_flag("theirs", "seeds", {"/seeds"}));
  EXPECT_FALSE(is_trusted_flag("theirs", "seeds", {"/private"}));
  EXPECT_TRUE(is_trusted_flag("theirs", "timeout", {"5s"}));
}

}  // namespace
}  // namespace clstress
