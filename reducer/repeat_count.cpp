// The passes keep the number of copies of repeated code in a hang. This bisects for the number that
// just outlasts the short limit, extrapolates to the final limit, and confirms that number.
#include <cmath>

#include "reducer/passes/repetition.hpp"
#include "reducer/phases.hpp"

namespace clstress::reduction {
namespace {

struct Variant {
  TestCase test;
  std::size_t repeats = 0;
};

// The current case, followed by variants with fewer and fewer copies.
std::vector<Variant> variants_of(Reducer& reducer, passes::PassFunction* pass) {
  constexpr std::size_t finest_share = 16;
  std::vector<Variant> variants;
  for (ParsedCase variant = reducer.current();;) {
    const passes::PassInput input(variant.test, *variant.program);
    passes::Opportunities repeats = passes::most_repeated(input, pass(input));
    if (!variants.empty() && repeats.size() >= variants.back().repeats) return variants;
    variants.push_back({variant.test, repeats.size()});
    if (repeats.empty()) return variants;
    const auto cut = static_cast<std::ptrdiff_t>(repeats.size() / finest_share / 2 + 1);
    repeats.erase(repeats.begin(), repeats.end() - cut);
    variant = reducer.without_newly_unused(reducer.parse(passes::applied(variant.test, repeats)));
  }
}

}  // namespace

bool reduce_repeat_count(Reducer& reducer) {
  std::vector<Variant> variants;
  for (passes::PassFunction* pass : {passes::callees, passes::statements, passes::unused,
                                     passes::elements, passes::parameters, passes::fields}) {
    if (variants.size() <= 1) variants = variants_of(reducer, pass);
  }
  const auto candidate_at = [&](std::size_t variant) {
    return reducer.candidate(reducer.parse(variants[variant].test), reducer.rendering());
  };

  // Variants that finish just within the limit would raise it, so it is held fixed.
  const double limit = reducer.test().limit();
  const double passing_time = reducer.state().policy.passing_time;
  std::size_t hanging = 0;
  for (std::size_t passing = variants.size(); passing > hanging + 1;) {
    const std::size_t middle = (hanging + passing) / 2;
    const std::optional<Candidate> candidate = candidate_at(middle);
    const TestCase* test = candidate ? &candidate->test : nullptr;
    (test != nullptr && reducer.test().run_candidates({&test, 1}).front() ? hanging : passing) =
        middle;
    reducer.state().policy.passing_time = passing_time;
  }
  if (hanging == 0) return false;
  if (variants[hanging].repeats == 0) {
    return reducer.try_case(reducer.parse(variants[hanging].test), reducer.rendering(), "repeats");
  }

  // The first guess is that each copy doubles the time.
  const double wanted =
      reducer.state().policy.hang_factor * reducer.settings().conditions.limits.timeout;
  const double doublings = std::ceil(std::log2(wanted / limit));
  for (auto margin = static_cast<std::size_t>(doublings) + 1;; margin *= 2) {
    std::size_t variant = hanging;
    while (variant > 0 && variants[variant].repeats < variants[hanging].repeats + margin) --variant;
    if (variant == 0) return false;
    const std::optional<Candidate> candidate = candidate_at(variant);
    if (candidate && reducer.accept_if_confirmed(*candidate, "repeats")) return false;
  }
}

}  // namespace clstress::reduction
