// How much to grow, and the arithmetic that the growth is made of.
#pragma once

#include "language/memory.hpp"
#include "mutators/synthesis.hpp"

namespace clstress::growth {

// From 4 up to `most`, with each doubling as likely as the next: small mutants are the cheap ones.
inline int growth_factor(Mutation& m, int most) {
  std::vector<int> octaves;
  for (int low = 4; low < most; low *= 2) octaves.push_back(low);
  const int low = m.random.pick(octaves);
  return m.random.between(low, std::min(2 * low, most));
}

// A step that depends on both operands, and that does not fold with its neighbours.
inline std::string mixed(Mutation& m, Numeric type, const std::string& a, const std::string& b) {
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
