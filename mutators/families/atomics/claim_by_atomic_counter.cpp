// Runs a statement once for each index taken from an atomic counter.
//
// before: kernel void k(global int *p, int n) { p[1] += 1; }
// after:  kernel void k(global int *p, int n) { int ticket1; if ((ticket1 = atomic_dec(p)) < n) {
//   p[1] += 1; p[get_global_id(0)] += ticket1; } }
#include "mutators/families/atomics/atomic_objects.hpp"

namespace clstress::atomics {

bool claim_by_atomic_counter(Mutation& m) {
  const Node* place = m.pick(is_nestable);
  if (place == nullptr) return false;
  const Numeric type = atomic_integer(m);
  const auto counter = shared_atomic_object(m, type, *place);
  if (!counter) return false;
  const std::string ticket = m.fresh("ticket");
  const std::string draw =
      fmt::format("{}({})", counter->function(m.one_of({"inc", "dec"})), counter->address);
  const std::string limit = value_of(m, type, *place);
  const std::string control = m.one_of({"if", "while"});
  m.replace_statement(*place, fmt::format("{0} {1};\n{2} (({1} = {3}) < {4}) {{\n{5}\n{6}\n}}",
                                          type.name(), ticket, control, draw, limit, m.text(*place),
                                          keep_alive(m, ticket, type, *place)));
  return true;
}

}  // namespace clstress::atomics
