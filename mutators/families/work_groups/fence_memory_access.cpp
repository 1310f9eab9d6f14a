// Puts memory fences around a statement that uses shared memory.
//
// before: kernel void k(global int *p) { *p = 1; }
// after:  kernel void k(global int *p) { *p = 1; mem_fence(CLK_LOCAL_MEM_FENCE); }
#include "mutators/families/work_groups/barriers.hpp"

namespace clstress::work_groups {
namespace {

std::string any_fence(Mutation& m) {
  const std::string flags = fence_flags(m);
  if (m.version() < 200 || m.random.chance(0.3)) {
    return fmt::format("{}mem_fence({});", m.one_of({"", "read_", "write_"}), flags);
  }
  return fmt::format("atomic_work_item_fence({}, memory_order_{}, memory_scope_work_group);", flags,
                     m.one_of({"relaxed", "acquire", "release", "acq_rel"}));
}

bool uses_shared_memory(const Node& node) {
  return node.is_lvalue && (node.type->space == Space::global || node.type->space == Space::local);
}

}  // namespace

bool fence_memory_access(Mutation& m) {
  const Node* place = m.pick_place([](const Node& node) {
    return (node.kind == Kind::expression_statement || node.kind == Kind::declaration) &&
           any_within(node, uses_shared_memory);
  });
  if (place == nullptr) return false;
  if (m.random.chance(0.7)) m.insert_before(*place, any_fence(m));
  m.insert_after(*place, any_fence(m));
  return true;
}

}  // namespace clstress::work_groups
