// Gives the driver SPIR-V, from another producer or level of optimisation, after up to four of
// spirv-opt's passes.
//
// before: kernel void k(global int *p) { *p = 1; }
// after:  kernel void k(global int *p) { *p = 1; }
// route after: spirv
#include "core/spirv_route.hpp"
#include "mutators/mutation.hpp"

namespace clstress::build_options {

bool change_spirv_route(Mutation& m) {
  const std::vector<std::string>& producers = installed_spirv_producers();
  if (m.dialect().spirv_versions.empty() || producers.empty()) return false;
  m.route = Route::spirv;
  m.spirv_producer = m.random.pick(producers);
  // The passes find most to do in code that is not optimised, once its variables are values.
  if (m.random.chance(0.4)) m.spirv_producer = unoptimised_producer(m.spirv_producer);
  m.spirv_passes.clear();
  if (m.random.chance(0.5)) return true;
  const std::span<const std::string_view> passes = spirv_opt_passes();
  if (m.random.chance(0.7)) m.spirv_passes.emplace_back("ssa-rewrite");
  for (auto more = m.random.between(1, 3); more > 0; --more) {
    m.spirv_passes.emplace_back(passes[m.random.below(passes.size())]);
  }
  return true;
}

}  // namespace clstress::build_options
