// The search leaves the number of a hang's repeats alone. Here cheap tests find how many fill the
// short limit, and a long one checks the number that should then fill the long limit.
#include <cmath>

#include "reducer/passes/repetition.hpp"
#include "reducer/phases.hpp"

namespace clstress::reduction {
namespace {

struct Rung {
  TestCase test;
  std::size_t repeats = 0;
};

// The current case, and then ever fewer repeats.
std::vector<Rung> ladder_of(Workbench& bench, passes::PassFunction* pass) {
  constexpr std::size_t finest_share = 16;
  std::vector<Rung> ladder;
  for (ParsedCase rung = bench.current();;) {
    const passes::Subject subject(rung.test, *rung.program);
    passes::Opportunities repeats = passes::most_repeated(subject, pass(subject));
    if (!ladder.empty() && repeats.size() >= ladder.back().repeats) return ladder;
    ladder.push_back({rung.test, repeats.size()});
    if (repeats.empty()) return ladder;
    const auto cut = static_cast<std::ptrdiff_t>(repeats.size() / finest_share / 2 + 1);
    repeats.erase(repeats.begin(), repeats.end() - cut);
    rung = bench.swept(bench.parse(passes::applied(rung.test, repeats)));
  }
}

}  // namespace

bool thin_repeats(Workbench& bench) {
  std::vector<Rung> ladder;
  for (passes::PassFunction* pass : {passes::callees, passes::statements, passes::unused,
                                     passes::elements, passes::parameters, passes::fields}) {
    if (ladder.size() <= 1) ladder = ladder_of(bench, pass);
  }
  const auto candidate_at = [&](std::size_t rung) {
    return bench.candidate(bench.parse(ladder[rung].test), bench.dress());
  };

  // Passing times near the edge would raise the limit between one test and the next.
  const double limit = bench.judge().limit();
  const double passing_time = bench.state().method.passing_time;
  std::size_t hanging = 0;
  for (std::size_t passing = ladder.size(); passing > hanging + 1;) {
    const std::size_t middle = (hanging + passing) / 2;
    const std::optional<Candidate> candidate = candidate_at(middle);
    const TestCase* test = candidate ? &candidate->test : nullptr;
    (test != nullptr && bench.judge().try_out({&test, 1}).front() ? hanging : passing) = middle;
    bench.state().method.passing_time = passing_time;
  }
  if (hanging == 0) return false;
  if (ladder[hanging].repeats == 0) {
    return bench.take(bench.parse(ladder[hanging].test), bench.dress(), "repeats");
  }

  // At first each repeat is taken to double the time.
  const double doublings = std::ceil(std::log2(bench.judge().lasting_limit() / limit));
  for (auto margin = static_cast<std::size_t>(doublings) + 1;; margin *= 2) {
    std::size_t rung = hanging;
    while (rung > 0 && ladder[rung].repeats < ladder[hanging].repeats + margin) --rung;
    if (rung == 0) return false;
    const std::optional<Candidate> candidate = candidate_at(rung);
    if (candidate && bench.take_if_lasting(*candidate, "repeats")) return false;
  }
}

}  // namespace clstress::reduction
