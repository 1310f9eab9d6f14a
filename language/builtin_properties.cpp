#include "language/builtin_properties.hpp"

#include <map>
#include <vector>

#include "core/text.hpp"

namespace clstress {
namespace {

// Names are separated by spaces. One that ends in * is a prefix; a whole name comes first.
struct BuiltinRow {
  std::string_view names;
  BuiltinProperties properties;
};

BuiltinProperties within_ulps(double full, double embedded, double half, double embedded_half) {
  return {.accuracy = Accuracy::ulps, .ulps = {full, full, half, embedded, embedded_half}};
}

BuiltinProperties without_ulps(BuiltinCategory category, Accuracy accuracy,
                               ArgumentDomain domain = ArgumentDomain::all) {
  constexpr double none = UlpLimits::unbounded;
  return {category, accuracy, {none, none, none, none, none}, domain};
}

std::vector<BuiltinRow> arithmetic_rows() {
  using enum BuiltinCategory;
  using enum ArgumentDomain;
  using enum Accuracy;
  constexpr UlpLimits ten_bits{8192, 8192, 8192, 8192, 8192};
  return {
      {"ceil copysign fabs fdim floor fma fmax fmin fmod fract frexp ilogb ldexp logb maxmag "
       "minmag modf nan nextafter remainder remquo rint round trunc",
       {math}},
      {"acos acosh asin asinh cosh hypot sinh", within_ulps(4, 4, 2, 3)},
      {"acospi asinpi atan atanh atanpi tanh", within_ulps(5, 5, 2, 3)},
      {"atan2 atan2pi tanpi", within_ulps(6, 6, 2, 3)},
      {"cos cospi sin sincos sinpi", within_ulps(4, 4, 2, 2)},
      {"tan", within_ulps(5, 5, 2.5, 3)},
      {"cbrt", within_ulps(2, 4, 2, 2)},
      {"erf erfc tgamma", within_ulps(16, 16, 4, 4)},
      {"exp exp2 exp10 expm1 log log2 log10", within_ulps(3, 4, 2, 3)},
      {"log1p", within_ulps(2, 4, 2, 3)},
      {"pow pown powr rootn", within_ulps(16, 16, 4, 5)},
      {"rsqrt", within_ulps(2, 4, 1, 1)},
      {"sqrt", {math, ulps, {3, 0, 1.5, 4, 1.5}}},
      {"half_divide half_exp half_exp2 half_exp10 half_log half_log2 half_log10 half_powr "
       "half_recip half_rsqrt half_sqrt",
       {math, ulps, ten_bits}},
      {"half_cos half_sin half_tan", {math, ulps, ten_bits, small_angle}},
      {"lgamma lgamma_r mad native_*", without_ulps(math, implementation_defined)},

      {"abs abs_diff add_sat bit_reverse clz ctz dot_4x8packed_* dot_acc_sat* hadd mad_hi mad_sat "
       "mul_hi popcount rhadd rotate sub_sat upsample",
       {integer}},
      {"mad24 mul24", {.category = integer, .domain = factors_24_bit}},
      {"bitfield_*", {.category = integer, .domain = bit_field}},

      {"sign step", {common}},
      {"clamp", {.category = common, .domain = ordered_bounds}},
      {"max min", {.category = common, .domain = finite}},
      {"degrees radians", {common, ulps, {2, 2, 2, 2, 2}}},
      {"mix", without_ulps(common, by_formula, unit_weight)},
      {"smoothstep", without_ulps(common, by_formula, ordered_edges)},

      {"cross distance dot length normalize", without_ulps(geometric, by_formula)},
      {"fast_distance fast_length fast_normalize",
       without_ulps(geometric, by_formula, normal_squares)},

      {"all any bitselect isequal isfinite isgreater isgreaterequal isinf isless islessequal "
       "islessgreater isnan isnormal isnotequal isordered isunordered select signbit",
       {relational}},
      {"shuffle shuffle2", {shuffle}},
      {"convert_*", {.category = conversion, .domain = fits_result, .is_ubiquitous = true}},
      {"as_*", {.category = reinterpretation, .is_ubiquitous = true}},
  };
}

std::vector<BuiltinRow> atomic_rows() {
  using enum AtomicOperation;
  const auto row = [](std::string_view names, AtomicOperation operation) {
    return BuiltinRow{names, {.category = BuiltinCategory::atomic, .atomic = operation}};
  };
  return {
      row("atomic_init", init),
      row("atomic_load", load),
      row("atomic_store", store),
      row("atom_xchg atomic_xchg atomic_exchange", exchange),
      row("atom_cmpxchg atomic_cmpxchg", compare_exchange),
      row("atomic_compare_exchange_strong", compare_exchange_strong),
      row("atomic_compare_exchange_weak", compare_exchange_weak),
      row("atom_add atomic_add atomic_fetch_add", add),
      row("atom_sub atomic_sub atomic_fetch_sub", subtract),
      row("atom_inc atomic_inc", increment),
      row("atom_dec atomic_dec", decrement),
      row("atom_min atomic_min atomic_fetch_min", min),
      row("atom_max atomic_max atomic_fetch_max", max),
      row("atom_and atomic_and atomic_fetch_and", bit_and),
      row("atom_or atomic_or atomic_fetch_or", bit_or),
      row("atom_xor atomic_xor atomic_fetch_xor", bit_xor),
      row("atomic_flag_test_and_set", test_and_set),
      row("atomic_flag_clear", clear),
  };
}

std::vector<BuiltinRow> execution_rows() {
  using enum BuiltinCategory;
  constexpr auto whole_group = CollectiveScope::work_group;
  constexpr auto whole_sub_group = CollectiveScope::sub_group;
  return {
      {"get_enqueued_local_size get_global_id get_global_linear_id get_global_offset "
       "get_global_size get_group_id get_local_id get_local_linear_id get_local_size "
       "get_num_groups get_work_dim get_enqueued_num_sub_groups get_max_sub_group_size "
       "get_num_sub_groups get_sub_group_*",
       {.category = work_item, .is_ubiquitous = true}},
      {"vload*", {.category = vector_load, .is_ubiquitous = true}},
      {"vstore*", {.category = vector_store, .is_ubiquitous = true}},
      {"printf", {.category = printf, .is_ubiquitous = true}},

      {"barrier work_group_barrier",
       {.category = synchronisation, .collective = whole_group, .is_ubiquitous = true}},
      {"sub_group_barrier",
       {.category = synchronisation, .collective = whole_sub_group, .is_ubiquitous = true}},
      {"atomic_work_item_fence mem_fence read_mem_fence write_mem_fence",
       {.category = synchronisation, .is_ubiquitous = true}},
      {"get_fence to_global to_local to_private", {address_space}},

      {"work_group_all work_group_any work_group_broadcast work_group_reduce_* work_group_scan_*",
       {.category = work_group, .collective = whole_group}},
      {"sub_group_all sub_group_any sub_group_broadcast sub_group_reduce_* sub_group_scan_* "
       "intel_sub_group_*",
       {.category = sub_group, .collective = whole_sub_group}},
      // These act on the work-items that reach them.
      {"sub_group_ballot* sub_group_broadcast_first sub_group_clustered_* sub_group_elect "
       "sub_group_inverse_ballot sub_group_non_uniform_* sub_group_rotate sub_group_shuffle*",
       {sub_group}},

      {"async_work_group_* wait_group_events", {.category = async_copy, .collective = whole_group}},
      {"prefetch", {async_copy}},
      {"get_image_* read_imagef read_imageh read_imagei read_imageui write_imagef write_imageh "
       "write_imagei write_imageui",
       {image}},

      {"commit_read_pipe commit_write_pipe get_pipe_* is_valid_reserve_id read_pipe "
       "reserve_read_pipe reserve_write_pipe write_pipe",
       {pipe}},
      {"work_group_commit_* work_group_reserve_*", {.category = pipe, .collective = whole_group}},
      {"sub_group_commit_* sub_group_reserve_*", {.category = pipe, .collective = whole_sub_group}},
      {"capture_event_profiling_info create_user_event enqueue_kernel enqueue_marker "
       "get_default_queue get_kernel_* is_valid_event ndrange_1D ndrange_2D ndrange_3D "
       "release_event retain_event set_user_event_status",
       {enqueue}},
  };
}

struct BuiltinIndex {
  std::map<std::string_view, BuiltinProperties> by_name;
  std::map<std::string_view, BuiltinProperties> by_prefix;
};

BuiltinIndex index_builtins() {
  BuiltinIndex index;
  for (const auto& rows : {arithmetic_rows(), atomic_rows(), execution_rows()}) {
    for (const BuiltinRow& row : rows) {
      for (const std::string_view name : split(row.names, ' ')) {
        if (name.ends_with('*')) {
          index.by_prefix[name.substr(0, name.size() - 1)] = row.properties;
        } else {
          index.by_name[name] = row.properties;
        }
      }
    }
  }
  return index;
}

}  // namespace

const BuiltinProperties* find_builtin_properties(std::string_view name) {
  static const BuiltinIndex index = index_builtins();
  static constexpr BuiltinProperties saturating{.category = BuiltinCategory::conversion,
                                                .is_ubiquitous = true};
  constexpr std::string_view explicit_order = "_explicit";
  if (name.starts_with("convert_") && contains(name, "_sat")) return &saturating;
  if (name.starts_with("atomic_") && name.ends_with(explicit_order)) {
    name.remove_suffix(explicit_order.size());
  }
  if (const auto row = index.by_name.find(name); row != index.by_name.end()) return &row->second;
  for (; !name.empty(); name.remove_suffix(1)) {
    const auto row = index.by_prefix.find(name);
    if (row != index.by_prefix.end()) return &row->second;
  }
  return nullptr;
}

bool commutes(AtomicOperation operation) { return commute(operation, operation); }

bool commute(AtomicOperation a, AtomicOperation b) {
  using enum AtomicOperation;
  const auto is_sum = [](AtomicOperation operation) {
    return operation == add || operation == subtract || operation == increment ||
           operation == decrement;
  };
  if (is_sum(a) && is_sum(b)) return true;
  return a == b && (a == min || a == max || a == bit_and || a == bit_or || a == bit_xor ||
                    a == test_and_set || a == clear);
}

}  // namespace clstress
