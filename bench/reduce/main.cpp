// What the comparison with C-Vise needs beside the two reducers.
//   reduce_tool record STATE FILE DRIVER DEPTH TIMEOUT   records how FILE fails
//   reduce_tool test STATE FILE          exits with 0 if FILE is still as valid, and fails alike
//   reduce_tool tokens FILE              counts its tokens, with macros expanded
//   reduce_tool cap SECONDS COMMAND...   prints the command's CPU time, and ends it at SECONDS
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "core/case_file.hpp"
#include "core/interrupt.hpp"
#include "core/json.hpp"
#include "oracles/classifier.hpp"
#include "reducer/passes/candidate_checks.hpp"
#include "signatures/signature.hpp"
#include "watchdog/targets.hpp"
#include "watchdog/tracing/process_tree.hpp"

namespace clstress {
namespace {

using Words = std::vector<std::string>;

int record(const Words& words) {
  const TestCase test = read_case(words.at(2));
  Classifier classifier(select_targets({.names = {words.at(3)}}).front());
  const Conditions conditions{parse_name<Depth>(words.at(4)), {std::stod(words.at(5))}};
  const Outcome outcome = classifier.classify(test, conditions);
  Json state{{"target", classifier.target()},
             {"depth", conditions.depth},
             {"limits", conditions.limits},
             {"options", test.options},
             {"signature", signature_text(outcome.signature)},
             {"diagnostics", Json::array()}};
  for (const Diagnostic& diagnostic : classifier.parser().check(test).diagnostics) {
    state["diagnostics"].push_back(
        Json::array({static_cast<int>(diagnostic.severity), diagnostic.kind}));
  }
  write_file(words.at(1), json_text(state));
  return outcome.kind ? 0 : 1;
}

// As in clstress, the parser checks a candidate before the driver is started.
int still_fails(const Words& words) {
  const Json state = parse_json(read_file(words.at(1)), words.at(1));
  const TestCase test{read_file(words.at(2)), state["options"]};
  Program original;
  original.kernels.emplace_back();
  for (const Json& diagnostic : state["diagnostics"]) {
    original.diagnosis.diagnostics.push_back(
        {static_cast<Severity>(diagnostic[0].get<int>()), diagnostic[1]});
  }
  Classifier classifier(state["target"].get<Target>());
  if (!passes::adds_no_defect(original, *classifier.parser().parse(test))) return 1;
  const Conditions conditions{state["depth"].get<Depth>(), state["limits"].get<Limits>()};
  const Outcome outcome = classifier.classify(test, conditions);
  return outcome.kind && state["signature"] == signature_text(outcome.signature) ? 0 : 1;
}

int count_tokens(const Words& words) {
  const std::string flat = Parser(full_dialect()).flatten(read_case(words.at(1))).test.source;
  fmt::print("{}\n", tokenize(flat).size());
  return 0;
}

int run_capped(const Words& words) {
  catch_interrupts();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const double cap = std::stod(words.at(1));
  const pid_t child =
      Process({.words = {words.begin() + 2, words.end()}, .descriptors = {{1, 2}, {2, 2}}})
          .release();
  bool running = true;
  while (running && interrupt_signal() == 0 &&
         measure_tree({getpid()}).cpu_seconds < cap + read_clock(CLOCK_PROCESS_CPUTIME_ID)) {
    usleep(500000);
    for (pid_t ended = 0; (ended = waitpid(-1, nullptr, WNOHANG)) > 0;) running &= ended != child;
  }
  do {
    for (const pid_t process : measure_tree({getpid()}).processes) {
      if (process != getpid()) kill(process, SIGKILL);
    }
  } while (wait(nullptr) > 0);
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  const auto seconds = [](timeval time) { return time.tv_sec + 1e-6 * time.tv_usec; };
  fmt::print("{:.1f} {}\n", seconds(usage.ru_utime) + seconds(usage.ru_stime),
             running ? "capped" : "finished");
  return 0;
}

}  // namespace
}  // namespace clstress

int main(int argc, char** argv) try {
  using namespace clstress;
  const Words words(argv + 1, argv + argc);
  const std::map<std::string, int (*)(const Words&)> modes{
      {"record", record}, {"test", still_fails}, {"tokens", count_tokens}, {"cap", run_capped}};
  return modes.at(words.at(0))(words);
} catch (const std::exception& error) {
  std::fprintf(stderr, "reduce_tool: %s\n", error.what());
  return 2;
}
