#include "core/side_file.hpp"

#include <gmock/gmock.h>

#include "core/case_file.hpp"
#include "core/json.hpp"
#include "core/launch_plan.hpp"
#include "core/scratch.hpp"

namespace clstress {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using namespace std::string_literals;

class SideFileTest : public ::testing::Test {
 protected:
  TestCase with_launch(const std::string& launch) const {
    write_file(folder_ / "k.cl", "");
    write_file(folder_ / "k.case.json", "{\"launch\": " + launch + "}");
    return read_case(folder_ / "k.cl");
  }
  void expect_refusal(const std::string& launch, const std::string& cause) const {
    EXPECT_THAT([&] { check_launch({kernel_}, with_launch(launch).launch); },
                ThrowsMessage<Error>(HasSubstr(cause)))
        << launch;
  }

  ScratchFolder scratch_;
  fs::path folder_ = scratch_.path() / "case";
  KernelSignature kernel_{
      .name = "k",
      .arguments = {{.name = "pairs",
                     .kind = ArgumentKind::global,
                     .bytes = 8,
                     .fields = {{0, 1, ScalarKind::signed_integer}, {4, 4, ScalarKind::floating}}},
                    {.name = "width", .bytes = 4, .fields = {{0, 4}}}}};
};

TEST_F(SideFileTest, ADataFileFillsABufferAndStaysWithTheCase) {
  const std::string bytes = "\0\xff\x80\r\n\1\2\3"s;
  const std::string launch = R"({"arguments": {"pairs": {"file": "data/in.bin"}}})";
  write_file(folder_ / "data/in.bin", bytes);
  const TestCase test = with_launch(launch);
  const ArgumentPlan plan = plan_launch(kernel_, test.launch).arguments[0];
  EXPECT_EQ(plan.pattern, bytes);
  EXPECT_EQ(plan.bytes, 8U);

  write_file(folder_ / "data/in.bin", "other...");
  EXPECT_NE(case_id(with_launch(launch)), case_id(test));
  write_case(scratch_.path() / "moved.cl", test);
  EXPECT_EQ(read_case(scratch_.path() / "moved.cl"), test);
  EXPECT_EQ(parse_json(json_text(test), "event").get<TestCase>(), test);
}

TEST_F(SideFileTest, ADataFileMustBeInTheCasesFolder) {
  const fs::path outside = scratch_.path() / "outside.bin";
  write_file(outside, "x");
  make_folder(folder_);
  fs::create_symlink(outside, folder_ / "link.bin");
  for (const std::string& name : {"../outside.bin"s, outside.string(), "link.bin"s}) {
    expect_refusal(R"({"arguments": {"pairs": {"file": ")" + name + "\"}}}", "outside the case's");
  }
  expect_refusal(R"({"arguments": {"pairs": {"file": "missing.bin"}}})", "missing.bin");
}

TEST_F(SideFileTest, ExpectedValuesAreEncodedUpToTheLastOne) {
  const TestCase test =
      with_launch(R"({"arguments": {"pairs": {"expect": [-1, "inf", -0.0], "tolerance": 2.5}}})");
  const ArgumentPlan plan = plan_launch(kernel_, test.launch).arguments[0];
  EXPECT_EQ(plan.expected, "\xff\0\0\0\0\0\x80\x7f\0"s);
  EXPECT_EQ(plan.tolerance, 2.5);
  write_case(scratch_.path() / "moved.cl", test);
  EXPECT_EQ(case_id(read_case(scratch_.path() / "moved.cl")), case_id(test));
  EXPECT_NE(case_id(with_launch(R"({"arguments": {"pairs": {}}})")), case_id(test));
}

TEST_F(SideFileTest, NamesAnUnknownKeyAtAnyLevel) {
  expect_refusal(R"({}, "option": "-w")", "\"option\"; did you mean 'options'?");
  expect_refusal(R"({"globl": [4]})", "\"launch.globl\"; did you mean 'global'?");
  expect_refusal(R"({"load": {"threads": 2}})", "\"launch.load.threads\"; choose from: queues");
  expect_refusal(R"({"arguments": {"pairs": {"Value": 1}}})",
                 "pairs.Value\"; did you mean 'values'");
  expect_refusal(R"({}, "mutations": [{"sed": 1}])", "did you mean 'seed'?");
}

TEST_F(SideFileTest, NamesWhatTheKernelsCannotTake) {
  expect_refusal(R"({"arguments": {"widht": 1}})", "\"widht\"; did you mean 'width'?");
  expect_refusal(R"({"arguments": {"j.width": 1}})", "did you mean 'k.width'?");
  expect_refusal(R"({"arguments": {"width": {"expect": 1}}})", "not a buffer");
  expect_refusal(R"({"arguments": {"pairs": {"expect": [1, 2], "bytes": 4}}})", "holds 4 bytes");
  expect_refusal(R"({"arguments": {"pairs": {"tolerance": 1}}})", "no \"expect\"");
  expect_refusal(R"({"offset": [-1]})", "\"offset\" must be");
  expect_refusal(R"({"global": [4], "offset": [0, 1]})", "more dimensions");
  expect_refusal(R"({"global": [4], "offset": [18446744073709551615]})", "64 bits");
  EXPECT_NO_THROW(check_launch(
      {kernel_}, with_launch(R"({"offset": [3], "arguments": {"k.width": 1}})").launch));
}

}  // namespace
}  // namespace clstress
