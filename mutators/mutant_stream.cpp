#include "mutators/mutant_stream.hpp"

#include <algorithm>

#include "core/interrupt.hpp"
#include "language/tokens.hpp"

namespace clstress {
namespace {

bool edits_source(const Mutator& mutator) { return mutator.family != "build-options"; }

// The same for cases that differ in white space alone.
std::string fingerprint(TestCase test) {
  std::string spaced;
  for (const Token& token : tokenize(test.source)) spaced.append(token.text).append(" ");
  test.source = std::move(spaced);
  return case_id(test);
}

}  // namespace

MutantStream::MutantStream(std::span<const ParsedCase> parents, std::span<const ParsedCase> donors,
                           MutationSettings settings, Parser& parser, std::uint64_t seed)
    : donors_(donors),
      settings_(std::move(settings)),
      parser_(parser),
      random_(seed),
      wants_new_source_(std::ranges::any_of(settings_.mutators, edits_source)) {
  for (const ParsedCase& parent : parents) {
    parents_.push_back(&parent);
    seen_.insert(fingerprint(parent.test));
  }
  random_.shuffle(parents_);
}

std::optional<MutantStream::Child> MutantStream::next() {
  while (!parents_.empty()) {
    const ParsedCase* parent = parents_.front();
    parents_.pop_front();
    if (std::optional<Mutant> mutant = new_mutant_of(*parent)) {
      parents_.push_back(parent);
      seen_.insert(fingerprint(mutant->test));
      return Child{std::move(*mutant), parent};
    }
  }
  return std::nullopt;
}

std::optional<Mutant> MutantStream::new_mutant_of(const ParsedCase& parent) {
  constexpr unsigned tries_before_retiring = 12;
  MutationSettings settings = settings_;
  // A change of options alone would give several .cl files with the same text.
  settings.is_repeat = [&](const TestCase& test) {
    return (wants_new_source_ && test.source == parent.test.source) ||
           seen_.contains(fingerprint(test));
  };
  for (unsigned tries = 0; tries < tries_before_retiring; ++tries) {
    throw_if_interrupted();
    if (!donors_.empty()) settings.donor = &donors_[random_.below(donors_.size())];
    if (std::optional<Mutant> mutant = make_mutant(parent, settings, parser_, random_))
      return mutant;
  }
  return std::nullopt;
}

}  // namespace clstress
