// Data races. Work-groups run one after another, and each byte of shared memory remembers enough of
// its earlier accesses to tell whether a barrier orders them before the next one.
#pragma once

#include <algorithm>
#include <cstdint>

namespace clstress::reference {

// The smallest set that holds some work-items.
enum class Scope : std::uint8_t { item, sub_group, group, launch };

// Accesses that no barrier separates.
class Accesses {
 public:
  Accesses() = default;
  Accesses(std::uint32_t last_item, std::uint32_t last_time, Scope of_all)
      : item_(last_item), time_and_scope_(last_time << 2 | static_cast<std::uint32_t>(of_all)) {}

  std::uint32_t item() const { return item_; }  // The last to make one; 0 if there was none.
  std::uint32_t time() const { return time_and_scope_ >> 2; }
  Scope scope() const { return static_cast<Scope>(time_and_scope_ & 3); }

 private:
  std::uint32_t item_ = 0;
  std::uint32_t time_and_scope_ = 0;
};

struct AccessHistory {
  Accesses writes, reads, atomics;
};

// A work-item, and its last barriers for one address space. Work-items are numbered from 1 in the
// order in which they start, and the time advances at every barrier.
struct Accessor {
  std::uint32_t item = 0;
  std::uint32_t group_begin = 0;
  std::uint32_t sub_group_begin = 0, sub_group_end = 0;
  std::uint32_t group_barrier = 0, sub_group_barrier = 0;

  Scope scope_with(const Accesses& earlier) const {
    const std::uint32_t other = earlier.item();
    const Scope shared = other == item || other == 0                         ? Scope::item
                         : other >= sub_group_begin && other < sub_group_end ? Scope::sub_group
                         : other >= group_begin                              ? Scope::group
                                                                             : Scope::launch;
    return std::max(shared, earlier.scope());
  }

  bool follows(const Accesses& earlier) const {
    switch (scope_with(earlier)) {
      case Scope::item: return true;
      case Scope::sub_group: return earlier.time() < sub_group_barrier;
      case Scope::group: return earlier.time() < group_barrier;
      default: return false;
    }
  }

  void add_to(Accesses& earlier, std::uint32_t now) const {
    earlier = {item, now, follows(earlier) ? Scope::item : scope_with(earlier)};
  }
};

}  // namespace clstress::reference
