// Memory that a work-group shares. Between two barriers all work-items use each piece in one way,
// which has no race.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "generators/random/expression_writer.hpp"

namespace clstress::generators {

struct SharedUse {
  enum class Kind : std::uint8_t {
    own_element,  // Each work-item reads and writes one element.
    read_only,
    leader_only,
    atomic,  // By one function that commutes, and whose result is dropped.
  };

  Kind kind = Kind::own_element;
  std::string detail = "lid";  // The index of the work-item's element, or the atomic function.

  bool operator==(const SharedUse&) const = default;
};

struct SharedMemory {
  std::vector<Variable> pieces;  // A scalar, or an array with an element for each work-item.
  std::vector<SharedUse> uses;   // One for each piece.
  std::string fence = "CLK_LOCAL_MEM_FENCE";

  // Chooses the uses that follow a barrier.
  void choose_uses(Random& random, const Features& features);
  // What a work-item may read or write now.
  std::vector<Variable> usable(bool is_leader) const;
};

// One that commutes; empty if it is avoided.
std::string any_atomic_function(Random& random, const Features& features);

}  // namespace clstress::generators
