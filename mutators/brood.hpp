// Distinct mutants of a set of parents, which take turns.
#pragma once

#include <deque>
#include <string>
#include <unordered_set>

#include "mutators/breeding.hpp"

namespace clstress {

class Brood {
 public:
  struct Child {
    Mutant mutant;
    const Specimen* parent = nullptr;
  };

  // The specimens and the parser must outlive it. It sets the recipe's donor and test of repeats.
  Brood(std::span<const Specimen> parents, std::span<const Specimen> donors, Recipe recipe,
        Parser& parser, std::uint64_t seed);

  // Nothing once no parent gives anything new.
  std::optional<Child> next();

 private:
  std::optional<Mutant> new_mutant_of(const Specimen& parent);

  std::deque<const Specimen*> turns_;
  std::span<const Specimen> donors_;
  Recipe recipe_;
  Parser& parser_;
  Random random_;
  bool wants_new_source_;
  std::unordered_set<std::string> seen_;
};

}  // namespace clstress
