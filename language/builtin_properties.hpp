// What the specification says of each built-in function, by name. Its overloads are in
// Parser::builtins().
#pragma once

#include <cstdint>
#include <limits>
#include <string_view>

namespace clstress {

enum class BuiltinCategory : std::uint8_t {
  work_item,
  math,
  integer,
  common,  // Also clamp, min and max, which have integer overloads too.
  geometric,
  relational,
  conversion,
  reinterpretation,  // as_*
  vector_load,
  vector_store,
  shuffle,
  synchronisation,  // Barriers and fences.
  address_space,
  atomic,
  work_group,
  sub_group,
  image,
  async_copy,
  pipe,
  enqueue,
  printf,
};

// Of the floating-point overloads. The integer ones are exact.
enum class Accuracy : std::uint8_t {
  exact,  // Or correctly rounded.
  ulps,   // Within BuiltinProperties::ulps.
  // Bounded, for some types, by a rule that depends on the operands or on the vector's width.
  by_formula,
  implementation_defined,
};

// The greatest error in units of the last place. 0 is correctly rounded.
struct UlpLimits {
  static constexpr double unbounded = std::numeric_limits<double>::infinity();

  double of_float = 0;
  double of_double = 0;
  double of_half = 0;
  double embedded = 0;  // Of float and double in the embedded profile.
  double embedded_half = 0;

  double limit(unsigned bytes, bool embedded_profile) const {
    if (bytes == 2) return embedded_profile ? embedded_half : of_half;
    if (embedded_profile) return embedded;
    return bytes == 4 ? of_float : of_double;
  }
};

// What the arguments must satisfy for the specification to define the result.
enum class ArgumentDomain : std::uint8_t {
  all,
  finite,          // min, max: no float is infinite or NaN.
  ordered_bounds,  // clamp: the second is at most the third.
  ordered_edges,   // smoothstep: the first is below the second, and none is NaN.
  unit_weight,     // mix: the third is in [0, 1].
  factors_24_bit,  // mul24, mad24: the first two fit in 24 bits, signed as their type is.
  small_angle,     // half_sin, half_cos, half_tan: at most 2^16 in magnitude.
  normal_squares,  // fast_length and other fast_*: the sum of squares is a normal float.
  bit_field,       // bitfield_*: the last two, offset and count, lie within the type.
  fits_result,     // convert_* without _sat: a float that becomes an integer is within its range.
};

enum class AtomicOperation : std::uint8_t {
  none,
  init,
  load,
  store,
  exchange,
  compare_exchange,         // atomic_cmpxchg: takes the expected value, and returns the old one.
  compare_exchange_strong,  // Takes a pointer to the expected value, and returns a bool.
  compare_exchange_weak,    // As the strong one, but may fail though the values are equal.
  add,
  subtract,
  increment,
  decrement,
  min,
  max,
  bit_and,
  bit_or,
  bit_xor,
  test_and_set,
  clear,
};

// The work-items that must all reach a call if any of them does.
enum class CollectiveScope : std::uint8_t { none, sub_group, work_group };

struct BuiltinProperties {
  BuiltinCategory category = BuiltinCategory::math;
  Accuracy accuracy = Accuracy::exact;
  UlpLimits ulps;
  ArgumentDomain domain = ArgumentDomain::all;
  AtomicOperation atomic = AtomicOperation::none;
  CollectiveScope collective = CollectiveScope::none;
  // So many kernels call it that a call says nothing about the cause of a bug.
  bool is_ubiquitous = false;
};

// Null if the name is not one of OpenCL C's built-ins. Families such as convert_* are known by
// their prefix, so ask only about a function that the kernel does not define itself.
const BuiltinProperties* find_builtin_properties(std::string_view name);

// Whether calls of this operation on one integer leave the same value in any order.
bool commutes(AtomicOperation operation);
// The same for a mixture of two operations, such as add and decrement.
bool commute(AtomicOperation a, AtomicOperation b);

}  // namespace clstress
