// Runs a statement under a spin lock, taken before it or in a loop around it.
//
// before: kernel void k(global int *p) { p[1] += 1; }
// after:  kernel void k(global int *p) { volatile __global int *lock1 = p; while (atomic_or(lock1,
//   1)) {} p[1] += 1; atomic_and(lock1, 0); }
#include "mutators/families/atomics/atomic_objects.hpp"

namespace clstress::atomics {
namespace {

struct Lock {
  std::string is_busy;  // One attempt to take the lock.
  std::string release;
};

Lock lock_in(Mutation& m, const AtomicObject& cell) {
  if (m.version() >= 200 && m.random.chance(0.5)) {
    const std::string flag =
        fmt::format("(volatile {}atomic_flag *){}", space_prefix(cell.space), cell.address);
    const std::string scope = memory_scope(m);
    return {fmt::format("atomic_flag_test_and_set_explicit({}, {}, {})", flag,
                        memory_order(m, {"acquire", "seq_cst"}), scope),
            fmt::format("atomic_flag_clear_explicit({}, {}, {});", flag,
                        memory_order(m, {"release", "seq_cst"}), scope)};
  }
  return {m.random.pick({fmt::format("atomic_xchg({}, 1)", cell.address),
                         fmt::format("atomic_cmpxchg({}, 0, 1)", cell.address),
                         fmt::format("atomic_or({}, 1)", cell.address)}),
          fmt::format("atomic_{}({}, 0);", m.one_of({"xchg", "and"}), cell.address)};
}

}  // namespace

bool guard_with_spin_lock(Mutation& m) {
  const Node* place = m.pick(is_nestable);
  if (place == nullptr) return false;
  const auto cell = shared_atomic_object(m, int_type, *place);
  if (!cell) return false;
  // The statement may change what the address is computed from.
  const AtomicObject held{cell->type, cell->space, m.fresh("lock")};
  const Lock lock = lock_in(m, held);
  const std::string section = m.text(*place) + "\n" + lock.release;
  const std::string guarded = m.random.pick({
      fmt::format("while ({}) {{}}\n{}", lock.is_busy, section),
      fmt::format("for (;;) {{\nif ({}) continue;\n{}\nbreak;\n}}", lock.is_busy, section),
      fmt::format("for (bool {0} = false; !{0};) {{\nif (!{1}) {{\n{2}\n{0} = true;\n}}\n}}",
                  m.fresh("done"), lock.is_busy, section),
  });
  m.replace_statement(*place, fmt::format("volatile {}int *{} = {};\n{}", space_prefix(held.space),
                                          held.address, cell->address, guarded));
  return true;
}

}  // namespace clstress::atomics
