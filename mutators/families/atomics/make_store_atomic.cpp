// Turns a store to a shared integer into an atomic operation.
//
// before: kernel void k(global int *p, int x) { p[1] += x; }
// after:  kernel void k(global int *p, int x) { atomic_add(&p[1], x); }
#include "language/memory.hpp"
#include "mutators/families/atomics/atomic_objects.hpp"

namespace clstress::atomics {
namespace {

bool is_store_to_shared_integer(const Node& place) {
  if (place.kind != Kind::expression_statement || place[0].kind != Kind::assignment) return false;
  const Node& target = place[0][0];
  const Node& value = place[0][1];
  const Type& type = *target.type;

  return target.editable && value.editable && has_address(target) && numeric_of(*value.type) &&
         type.kind == TypeKind::integer && type.bytes >= 4 &&
         (type.space == Space::global || type.space == Space::local);
}

std::string operation_like(Mutation& m, const std::string& assignment) {
  if (assignment == "+=") return "add";
  if (assignment == "-=") return "sub";
  return m.one_of({"xchg", "add", "min", "max", "and", "or", "xor"});
}

}  // namespace

bool make_store_atomic(Mutation& m) {
  const Node* place = m.pick_place(is_store_to_shared_integer);
  if (place == nullptr || !m.require_version(110)) return false;
  const Node& store = (*place)[0];
  const AtomicObject cell{numeric_type(store[0]), store[0].type->space,
                          "&" + operand(m.text(store[0]))};
  if (cell.type.bits == 64 && !enable_long_atomics(m)) return false;
  m.replace(store,
            fmt::format("{}({}, {})", cell.function(operation_like(m, store.name)), cell.address,
                        convert(m.text(store[1]), numeric_type(store[1]), cell.type)));
  return true;
}

}  // namespace clstress::atomics
