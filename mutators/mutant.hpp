// Stacks mutations on a parent, and checks each against its intent.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "core/random.hpp"
#include "language/parsed_case.hpp"
#include "language/parser.hpp"
#include "mutators/mutator.hpp"

namespace clstress {

struct Mutant {
  TestCase test;                       // With its parent and mutations.
  Intent intent = Intent::equivalent;  // The loosest of its mutations'.
  bool valid = false;
  bool as_intended = false;
  std::shared_ptr<const Program> program;  // Only if the settings asks.
};

struct MutationSettings {
  std::span<const Mutator> mutators;  // Drawn by their weights.
  unsigned steps = 1;                 // A mistake is always the last.
  const ParsedCase* donor = nullptr;
  bool filter = true;  // Whether a mutation that misses its intent is undone, or ends the stack.
  bool with_program = false;
  // If set, a mutant that it accepts is never the result: more mutations go on top of it.
  std::function<bool(const TestCase&)> is_repeat;
};

// Nothing when no mutation applied, or all that did gave repeats.
std::optional<Mutant> make_mutant(const ParsedCase& parent, const MutationSettings& settings,
                                  Parser& parser, Random& random);

// One step again, as make_mutant() recorded it.
std::optional<TestCase> apply_mutator(const Mutator& mutator, const ParsedCase& parent,
                                      std::uint32_t seed, const ParsedCase* donor, Parser& parser);

}  // namespace clstress
