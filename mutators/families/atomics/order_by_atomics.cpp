// Puts OpenCL C 2.0 atomics, with explicit orders and scopes, around a statement.
//
// before: kernel void k(global int *p, int x) { *p = 1; }
// after:  kernel void k(global int *p, int x) { p[get_global_id(0)] +=
//   atomic_load_explicit((volatile __global atomic_int *)p, memory_order_relaxed,
//   memory_scope_device); *p = 1; }
// options after: -cl-std=CL2.0
#include "mutators/families/atomics/atomic_objects.hpp"

namespace clstress::atomics {
namespace {

std::string ordered_access(Mutation& m, const AtomicObject& cell, const Node& place) {
  const std::string scope = memory_scope(m);
  if (m.random.chance(0.25)) {
    const std::string load = fmt::format("atomic_load_explicit({}, {}, {})", cell.as_atomic(),
                                         memory_order(m, {"relaxed", "acquire", "seq_cst"}), scope);
    return keep_alive(m, load, cell.type, place);
  }
  const std::string value = value_of(m, cell.type, place);
  if (m.random.chance(0.3)) {
    return fmt::format("atomic_store_explicit({}, {}, {}, {});", cell.as_atomic(), value,
                       memory_order(m, {"relaxed", "release", "seq_cst"}), scope);
  }
  const std::string operation = cell.type.is_float()
                                    ? "exchange"
                                    : m.one_of({"exchange", "fetch_add", "fetch_sub", "fetch_and",
                                                "fetch_or", "fetch_xor", "fetch_min", "fetch_max"});
  const std::string update = fmt::format("atomic_{}_explicit({}, {}, {}, {})", operation,
                                         cell.as_atomic(), value, update_order(m), scope);
  return keep_alive(m, update, cell.type, place);
}

}  // namespace

bool order_by_atomics(Mutation& m) {
  const Node* place = m.pick(is_nestable);
  if (place == nullptr || !m.require_version(200)) return false;
  const Numeric type = m.random.chance(0.2) ? float_type : atomic_integer(m);
  const auto cell = shared_atomic_object(m, type, *place);
  if (!cell) return false;
  m.insert_before(*place, ordered_access(m, *cell, *place));
  if (m.random.chance(0.5)) m.insert_after(*place, ordered_access(m, *cell, *place));
  return true;
}

}  // namespace clstress::atomics
