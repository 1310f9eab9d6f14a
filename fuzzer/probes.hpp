// The cases that the wrong-result oracles make for themselves. Each is safe to run unguarded,
// carries its own depth, and is to be classified alone.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/random.hpp"
#include "core/target.hpp"
#include "language/parser.hpp"
#include "oracles/oracle.hpp"

namespace clstress {

class Probes {
 public:
  Probes(const Target& target, const Oracles& oracles);

  // The oracles take turns. Nothing when none of them needs cases of its own on this target.
  std::optional<TestCase> next(Random& random, Parser& parser) {
    if (makers_.empty()) return std::nullopt;
    return makers_[turn_++ % makers_.size()](random, parser);
  }

 private:
  std::vector<std::function<std::optional<TestCase>(Random&, Parser&)>> makers_;
  std::size_t turn_ = 0;
};

}  // namespace clstress
