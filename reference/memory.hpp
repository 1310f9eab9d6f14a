// The evaluator's memory, which knows who touched each scalar and when.
#pragma once

#include <array>
#include <unordered_map>

#include "reference/values.hpp"

namespace clstress::oracles {

// A work-item at a moment. Its accesses are ordered with another's only by a barrier of their group
// that fences that address space.
struct Accessor {
  static constexpr int nobody = -1;
  static constexpr int several = -2;

  int group = nobody;
  int item = nobody;
  unsigned barriers = 0;  // That it has passed.
};

struct Slot {
  Cell cell{.is_set = false};
  Accessor writer;
  Accessor reader;
};

struct Object {
  Space space = Space::private_;
  std::uint64_t cells = 0;
  bool is_alive = true;
  const ArgumentPlan* plan = nullptr;  // Of a buffer: what it holds at first.
  std::optional<std::size_t> argument;
  std::unordered_map<std::uint64_t, Slot> slots;  // Those touched so far.

  // Throws for a race, and for an object whose lifetime has ended.
  Slot& touch(std::uint64_t index, bool writes, Accessor by);
};

// Where a scalar of a value or buffer argument lies, and what the host puts there.
std::uint64_t offset_of_cell(const KernelArgument& argument, std::uint64_t index);
Cell initial_cell(const ArgumentPlan& plan, std::uint64_t index);

// An object, or a part of one.
struct Place {
  Cell pointer;
  std::uint64_t cells = 0;
  std::vector<unsigned> lanes;  // Of a swizzle: which of those cells.
};

}  // namespace clstress::oracles
