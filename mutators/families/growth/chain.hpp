// The size of a generated chain, and the arithmetic of its steps.
#pragma once

#include "language/memory.hpp"
#include "mutators/synthesis.hpp"

namespace clstress::growth {

// Log-uniform from 4 to `most`, since small mutants compile faster.
inline int growth_factor(Mutation& m, int most) {
  std::vector<int> powers_of_two;
  for (int low = 4; low < most; low *= 2) powers_of_two.push_back(low);
  const int low = m.random.pick(powers_of_two);
  return m.random.between(low, std::min(2 * low, most));
}

// A step that depends on both operands, and that does not fold with its neighbours.
inline std::string chain_step(Mutation& m, Numeric type, const std::string& a,
                              const std::string& b) {
  const int amount = m.random.between(2, 7);
  const std::string constant = fmt::format("({}){}", type.scalar().name(), amount);
  switch (m.random.below(3)) {
    case 0: return fmt::format("{} * {} + {}", a, b, constant);
    case 1: return fmt::format("{} - {} * {}", a, b, constant);
    default:
      return type.is_float() ? fmt::format("fmax({}, {}) - {}", a, b, constant)
                             : fmt::format("{} ^ ({} >> {})", a, b, constant);
  }
}

}  // namespace clstress::growth
