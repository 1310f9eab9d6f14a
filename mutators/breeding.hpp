// Stacks mutations on a parent, and checks each against its intent.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "core/random.hpp"
#include "mutators/mutator.hpp"
#include "mutators/syntax/parser.hpp"

namespace clstress {

// A self-contained case with its tree.
struct Specimen {
  TestCase test;
  std::shared_ptr<const Program> program;
  std::string name;  // Of a seed's file.
};

struct Mutant {
  TestCase test;                       // With its parent and mutations.
  Intent intent = Intent::equivalent;  // The loosest of its mutations'.
  bool valid = false;
  bool as_intended = false;
  std::shared_ptr<const Program> program;  // Only if the recipe asks.
};

struct Recipe {
  std::span<const Mutator> mutators;  // Drawn by their weights.
  unsigned steps = 1;                 // A mistake is always the last.
  const Specimen* donor = nullptr;
  bool filter = true;  // Whether a mutation that misses its intent is undone, or ends the stack.
  bool with_program = false;
  // If set, a mutant that it accepts is never the result: more mutations go on top of it.
  std::function<bool(const TestCase&)> is_repeat;
};

// Nothing when no mutation applied, or all that did gave repeats.
std::optional<Mutant> breed(const Specimen& parent, const Recipe& recipe, Parser& parser,
                            Random& random);

// One step again, as breed() recorded it.
std::optional<TestCase> apply_mutator(const Mutator& mutator, const Specimen& parent,
                                      std::uint32_t seed, const Specimen* donor, Parser& parser);

}  // namespace clstress
