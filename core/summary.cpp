#include "core/summary.hpp"

#include <numeric>

namespace clstress {

std::uint64_t Tally::runs() const { return std::reduce(verdicts.begin(), verdicts.end()); }

Tally& Tally::operator+=(const Tally& other) {
  for (std::size_t i = 0; i < verdicts.size(); ++i) verdicts.at(i) += other.verdicts.at(i);
  for (const auto& [activity, seconds] : other.time) time[activity] += seconds;
  for (const auto& [name, more] : other.mutators) {
    MutatorYield& yield = mutators[name];
    yield.cases += more.cases;
    yield.kept += more.kept;
    yield.failures += more.failures;
    yield.findings += more.findings;
    yield.sites += more.sites;
    yield.seconds += more.seconds;
  }
  return *this;
}

}  // namespace clstress
