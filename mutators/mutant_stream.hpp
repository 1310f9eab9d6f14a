// Yields distinct mutants of a set of parents, choosing the parents round-robin.
#pragma once

#include <deque>
#include <string>
#include <unordered_set>

#include "mutators/mutant.hpp"

namespace clstress {

class MutantStream {
 public:
  struct Child {
    Mutant mutant;
    const ParsedCase* parent = nullptr;
  };

  // The parsed cases and the parser must outlive it. It sets `donor` and `is_repeat` in the
  // settings itself.
  MutantStream(std::span<const ParsedCase> parents, std::span<const ParsedCase> donors,
               MutationSettings settings, Parser& parser, std::uint64_t seed);

  // Returns nothing once no parent gives a new mutant.
  std::optional<Child> next();

 private:
  std::optional<Mutant> new_mutant_of(const ParsedCase& parent);

  std::deque<const ParsedCase*> parents_;
  std::span<const ParsedCase> donors_;
  MutationSettings settings_;
  Parser& parser_;
  Random random_;
  bool wants_new_source_;
  std::unordered_set<std::string> seen_;
};

}  // namespace clstress
