// Stores floats as halves and loads them again, packed or aligned, in any address space.
//
// before: kernel void k(global half *h, global float3 *p, float3 v) { *p = v; }
// after:  kernel void k(global half *h, global float3 *p, float3 v) { vstore_half3_rtz(v,
//   (((uint)v.s0) % 5u), h); p[get_global_id(0)] += vload_half3(0, h); *p = v; }
#include "mutators/families/vectors/lanes.hpp"

namespace clstress::vectors {

bool pass_through_half(Mutation& m) {
  const Node* place = m.pick(is_place_outside_blocks);
  if (place == nullptr) return false;
  const unsigned width = m.random.chance(0.2) ? 1 : any_width(m);
  const Numeric loaded = float_type.with_width(width);
  const bool from_double = m.random.chance(0.2) && m.enable("cl_khr_fp64");
  const Numeric stored{ScalarKind::floating, from_double ? 64U : 32U, width};
  const auto memory = storage_in(m, {Space::global, Space::local, Space::private_},
                                 {ScalarKind::floating, 16}, *place);
  const bool aligned = width > 1 && memory->space == Space::global && m.random.chance(0.6);
  const std::string form =
      fmt::format("{}_half{}", aligned ? "a" : "", width > 1 ? std::to_string(width) : "");
  const std::string mode = m.one_of({"", "_rte", "_rtz", "_rtp", "_rtn"});
  const std::string value = value_of(m, stored, *place);
  const std::string offset = index_below(m, Storage::length / width, *place);
  const std::string load = fmt::format("vload{}(0, {})", form, memory->pointer);
  m.insert_before(
      *place, fmt::format("{}vstore{}{}({}, {}, {});\n{}", memory->setup, form, mode, value, offset,
                          memory->pointer, keep_alive(m, load, loaded, *place)));
  return true;
}

}  // namespace clstress::vectors
