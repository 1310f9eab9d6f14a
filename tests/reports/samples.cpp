#include "tests/reports/samples.hpp"

namespace clstress::testing {

std::string hostile_text() {
  using std::string_literals::operator""s;
  return "</script><img src=x onerror=\"document.title='broken'\"><!--<script> ]]> &amp; ```` | "
         "{{title}} */ /* ?\?/ '\\\" %s \xFF\xC3( \xEF\xBF\xBF \x1B[1m \0 é\r\n`````\n# end\\"s;
}

Finding full_finding() {
  Finding finding{
      .id = "00c0ffee",
      .target = {.name = "pocl",
                 .platform = "Portable Computing Language",
                 .device = "pthread-haswell",
                 .version = "OpenCL 1.2 PoCL",
                 .driver_version = "3.1+debian"},
      .signature = {Stage::binary, Failure::crash, "SIGSEGV", "", {{"walk"}}},
      .title = "Stack overflow in walk_regions",
      .hits = 12,
      .repro = {.source = "kernel void k(global int *out) {\n  *out = *out + 1;\n}\n",
                .options = "-cl-std=CL1.2"},
      .reduced = true,
      .outcome = {.verdict = Verdict::crash,
                  .reason = Reason::signal,
                  .stage = Stage::binary,
                  .log = "warning: unused value\n",
                  .output = "Stack dump:\n",
                  .message = "Assertion `region' failed.",
                  .signal = "SIGSEGV",
                  .frames = {{.module = "libc.so.6", .offset = 0x10, .function = "malloc"}},
                  .stack_overflow = true},
      .valid = true,
      .failed = 4,
      .runs = 5,
      .explained = true,
      .other_targets = {{.target = "rusticl", .version = "OpenCL 3.0"}},
      .avoiding_options = {"-cl-opt-disable"},
      .workaround =
          Workaround{"Store a constant", "kernel void k(global int *out) {\n  *out = 1;\n}\n",
                     "-cl-std=CL1.2"},
      .novelty = Novelty::fresh,
      .machine = {"Debian 12", "Linux 6.1.0 x86_64", "Some CPU", {"Some GPU [1002:73bf]"}}};
  for (int round = 0; round < 100; ++round) {
    finding.outcome.frames.push_back({.module = "libpocl.so.2", .offset = 0x20});
    finding.outcome.frames.push_back({.module = "libpocl.so.2",
                                      .offset = 0x30,
                                      .function = "walk",
                                      .file = "walk.cc",
                                      .line = 7});
  }
  return finding;
}

Finding diagnosed_finding() {
  Finding finding = full_finding();
  finding.original = {.source = "kernel void long_one() {}",
                      .origin = "a mutant of the seed loops/walk.cl"};
  finding.other_targets[0].release = "Mesa 22.3.6";
  finding.culprit = {"workitemloops", "It works with POCL_WORK_GROUP_METHOD=cbs.",
                     "define void @k()", "before.ll", "opt -passes=loops before.ll"};
  finding.first_bad = "3.1";
  finding.last_good = "3.0";
  finding.known_as = "pocl-walk";
  return finding;
}

Summary hostile_summary() {
  const std::string text = hostile_text();
  Finding hostile = diagnosed_finding();
  hostile.id = "0bad0bad";
  hostile.valid = false;
  hostile.url = "javascript:document.title='broken'";
  Target& target = hostile.target;
  Outcome& outcome = hostile.outcome;
  for (std::string* field : {&hostile.title,
                             &hostile.signature.message,
                             &hostile.diagnostic,
                             &hostile.repro.source,
                             &hostile.repro.options,
                             &target.name,
                             &target.platform,
                             &target.device,
                             &target.version,
                             &target.environment["POCL_NAME"],
                             &outcome.log,
                             &outcome.output,
                             &outcome.message,
                             &outcome.hint,
                             &outcome.frames[0].function,
                             &outcome.frames[0].module,
                             &hostile.other_targets[0].target,
                             &hostile.other_targets[0].message,
                             &hostile.avoiding_options[0],
                             &hostile.workaround->description,
                             &hostile.workaround->options,
                             &hostile.original.origin,
                             &hostile.culprit.name,
                             &hostile.culprit.evidence,
                             &hostile.culprit.ir_file,
                             &hostile.culprit.command,
                             &hostile.first_bad,
                             &hostile.known_as,
                             &hostile.other_targets[0].release,
                             &hostile.machine.cpu}) {
    *field += text;
  }

  Finding filed = full_finding();
  filed.mark = Mark::filed;
  filed.url = "https://example.org/issues/1?a=1&b=<2>";
  const Finding hang{
      .id = "0000face",
      .kind = FindingKind::hang,
      .target = {.name = "pocl"},
      .title = "Hang in the inliner",
      .outcome = {.verdict = Verdict::hang, .reason = Reason::busy, .stage = Stage::build}};
  const Tally tally{.verdicts = {90, 6, 3, 1},
                    .time = {{"building", 45}, {text, 15}},
                    .mutators = {{text, {.cases = 100, .findings = 3}}}};
  return {.seconds = 60,
          .tally = tally,
          .coverage = 900,
          .targets = {{.target = hostile.target, .tally = tally},
                      {.target = filed.target},
                      {.target = {.name = "quiet"}}},
          .timeline = {{0, 0, 0, 0}, {30, 40, 800, 1}, {60, 100, 900, 3}},
          .findings = {hostile, filed, hang}};
}

}  // namespace clstress::testing
