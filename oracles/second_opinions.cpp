#include <algorithm>

#include "core/words.hpp"
#include "oracles/results.hpp"

namespace clstress::oracles {

std::pair<TestCase, std::string> other_optimisation(const TestCase& test) {
  const std::string option = "-cl-opt-disable";
  std::vector<std::string> words = split_words(test.options);
  const bool had_it = std::erase(words, option) != 0;
  if (!had_it) words.push_back(option);
  TestCase other = test;
  other.options = option_line(words);
  return {other, (had_it ? "without " : "with ") + option};
}

std::vector<Opinion> second_opinions(
    Context& context, const Job& job, bool is_too_large_to_interpret,
    const std::function<bool(const std::vector<Opinion>&)>& is_enough) {
  constexpr double least_timeout = 10;
  Job toggled = job;
  std::string how;
  std::tie(toggled.test, how) = other_optimisation(job.test);
  std::vector<Opinion> opinions{{how, context.run(toggled)}};

  // A reducer's limits are tuned to the target, and another compiler may be slower.
  Job theirs = job;
  theirs.limits.timeout = std::max(job.limits.timeout, least_timeout);
  theirs.limits.memory = std::max(job.limits.memory, Limits{}.memory);
  std::vector<const Witness*> asked;
  const auto ask = [&](Witness* witness) {
    if (witness == nullptr || std::ranges::count(asked, witness) != 0) return;
    asked.push_back(witness);
    if (is_too_large_to_interpret && is_interpreter(witness->target())) return;
    if (std::optional<Outcome> outcome = witness->launch(theirs)) {
      opinions.push_back({witness->label, std::move(*outcome),
                          witness->target().platform != context.target().platform});
    }
  };
  // A finding needs the result of every peer, but one witness is enough for a reducer's candidate.
  for (Witness* peer : context.peers()) {
    if (!context.is_reducing() || !is_enough(opinions)) ask(peer);
  }
  if (!is_enough(opinions)) ask(context.witnesses.other_mode(context.target()));
  if (is_enough(opinions)) return opinions;
  for (Witness* device : context.witnesses.cpu_devices(context.target())) {
    if (!is_enough(opinions)) ask(device);
  }
  return opinions;
}

}  // namespace clstress::oracles
