// Makes a statement depend on, or repeat until, a strong or weak compare-exchange.
//
// before: kernel void k(global int *p, int x) { p[1] = 1; }
// after:  kernel void k(global int *p, int x) { int expected1 = x; while
//   (!atomic_compare_exchange_weak_explicit((volatile __global atomic_int *)p, &expected1,
//   expected1 + 1, memory_order_relaxed, memory_order_relaxed, memory_scope_device)) { p[1] = 1; }
//   }
// options after: -cl-std=CL2.0
#include "mutators/families/atomics/atomic_objects.hpp"

namespace clstress::atomics {

bool exchange_if_expected(Mutation& m) {
  const Node* place = m.pick(is_nestable);
  if (place == nullptr || !m.require_version(200)) return false;
  const Numeric type = m.random.chance(0.25) ? float_type : atomic_integer(m);
  const auto cell = shared_atomic_object(m, type, *place);
  if (!cell) return false;
  const std::string expected = m.fresh("expected");
  const std::string first = value_of(m, type, *place);
  const std::string strength = m.one_of({"strong", "weak"});
  const std::string success = update_order(m);
  // The order on failure may be no stronger, and may not release.
  const bool acquires = !success.ends_with("relaxed") && !success.ends_with("release");
  const std::string failure = acquires && m.random.chance(0.5) ? "acquire" : "relaxed";
  const std::string exchange = fmt::format(
      "atomic_compare_exchange_{0}_explicit({1}, &{2}, {2} + 1, {3}, memory_order_{4}, {5})",
      strength, cell->as_atomic(), expected, success, failure, memory_scope(m));
  const std::string control = m.one_of({"if (", "while (!"});
  m.replace_statement(*place, fmt::format("{} {} = {};\n{}{}) {{\n{}\n}}", type.name(), expected,
                                          first, control, exchange, m.text(*place)));
  return true;
}

}  // namespace clstress::atomics
