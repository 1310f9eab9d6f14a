#include <gtest/gtest.h>

#include "core/json.hpp"
#include "signatures/signature.hpp"
#include "tests/support/paths.hpp"

namespace clstress {
namespace {

TEST(SignatureMigration, GivesWhatTheSameOutcomeGetsToday) {
  const Stack frames{{.module = "libdriver.so.1", .function_offset = 0x1a2b0},
                     {.module = "libdriver.so.1", .function = "llvm::operator<(A, B)"},
                     {.module = "libdriver.so.1", .function = "run()"}};
  for (const char* message :
       {"", "Loops.cc:4: Assertion `i in range && a < b' failed.",
        "free(): double free in tcache 2", "Casting.h:9: Assertion `isa(v)' failed.",
        "error in backend: Cannot select: t5: i32 = rotl t0"}) {
    for (const Reason reason :
         {Reason::signal, Reason::exit, Reason::busy, Reason::blocked, Reason::internal}) {
      for (const Stack& stack : {frames, Stack{}}) {
        const bool hangs = reason == Reason::busy || reason == Reason::blocked;
        const Outcome outcome{.verdict = hangs                        ? Verdict::hang
                                         : reason == Reason::internal ? Verdict::error
                                                                      : Verdict::crash,
                              .reason = reason,
                              .stage = Stage::kernel,
                              .message = message,
                              .signal = "SIGABRT",
                              .exit_code = 9,
                              .frames = stack};
        const Signature signature = signature_of(outcome, "");
        EXPECT_EQ(migrate_signature(signature_text(signature)), signature)
            << signature_text(signature);
      }
    }
  }
}

TEST(SignatureMigration, KeepsTheTextOfEveryKeptFinding) {
  unsigned count = 0;
  for (const auto& folder : fs::directory_iterator(testing::source_path("reports/found"))) {
    if (!folder.is_directory()) continue;
    const Json stored = Json::parse(read_file(folder.path() / "finding.json"));
    const Finding finding = stored;
    EXPECT_EQ(signature_text(finding.signature), stored["signature"].get<std::string>());
    EXPECT_EQ(is_from_oracle(finding.signature.failure), finding.kind > FindingKind::internal_error)
        << folder.path();
    ++count;
  }
  EXPECT_GT(count, 50);
}

TEST(SignatureMigration, ReadsMergeKeysAndNodeDumps) {
  EXPECT_EQ(migrate_signature("wrong code by calls of clz, rotate"),
            (Signature{.failure = Failure::wrong_code, .constructs = {"clz", "rotate"}}));
  EXPECT_EQ(migrate_signature("build: Cannot select: N: N = rotl N, N").message,
            "Cannot select: rotl");
}

TEST(SignatureJson, IsReadFromItsFieldsAndNotItsText) {
  const Outcome outcome{.signature = {Stage::launch, Failure::error, "", "SIGSEGV in a < b"}};
  const Json json = outcome;
  EXPECT_EQ(json["signature"], "launch: SIGSEGV in a < b");
  EXPECT_EQ(json.get<Outcome>().signature, outcome.signature);
}

}  // namespace
}  // namespace clstress
