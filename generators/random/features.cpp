#include "generators/random/features.hpp"

#include <algorithm>

namespace clstress::generators {
namespace {

bool is_common_construct(const std::string& name) {
  return name == "barrier" || name == "if" || name == "loop";
}

double probability_of(Feature feature) {
  switch (feature) {
    // Most other features need these.
    case Feature::barriers:
    case Feature::branches: return 0.85;
    case Feature::loops: return 0.7;
    // These are slow to build.
    case Feature::printing: return 0.1;
    case Feature::work_group_functions:
    case Feature::sub_group_functions: return 0.3;
    default: return 0.5;
  }
}

}  // namespace

Features::Features(Random& random, const Dialect& dialect, const AvoidList& avoid)
    : version_(random.chance(0.5) ? dialect.default_version() : dialect.versions.back()) {
  using enum Feature;
  for (std::size_t i = 0; i < chosen_.size(); ++i)
    chosen_[i] = random.chance(probability_of(static_cast<Feature>(i)));
  for (const std::vector<std::string>& constructs : avoid) ban_one_of(constructs, random);
  if (version_ < 120) banned_.insert({"popcount", "printf"});

  keep_only_if(structs, allows("struct"));
  keep_only_if(unions, allows("union"));
  keep_only_if(helpers, allows("helper"));
  keep_only_if(branches, allows("if"));
  keep_only_if(loops, allows("loop"));
  keep_only_if(array_loops, allows("loop"));
  keep_only_if(switches, allows("switch"));
  keep_only_if(gotos, allows("goto") && allows("if"));
  keep_only_if(loop_exits, allows("if"));
  keep_only_if(returns, allows("return") && allows("if"));
  keep_only_if(dead_branches, allows("if"));
  keep_only_if(leader, allows("if"));
  keep_only_if(printing, allows("printf") && allows("if"));
  keep_only_if(barriers, allows("barrier"));
  for (const Feature feature : {conditional_barriers, local_memory, global_exchange})
    keep_only_if(feature, has(barriers));
  keep_only_if(work_group_functions,
               version_ == 200 ||
                   (version_ > 200 && dialect.has("__opencl_c_work_group_collective_functions")));
  keep_only_if(sub_group_functions, version_ >= 200 && (dialect.has("cl_khr_subgroups") ||
                                                        dialect.has("__opencl_c_subgroups")));
}

// The rarest, so that a bug in {"barrier", "if", "return"} costs only the returns.
void Features::ban_one_of(const std::vector<std::string>& constructs, Random& random) {
  if (constructs.empty() ||
      !std::ranges::all_of(constructs, [&](const auto& name) { return allows(name); })) {
    return;
  }
  std::vector<std::string> choices = constructs;
  if (!is_general(choices)) std::erase_if(choices, is_common_construct);
  banned_.insert(random.pick(choices));
}

void Features::keep_only_if(Feature feature, bool condition) {
  if (!condition) chosen_.reset(static_cast<std::size_t>(feature));
}

bool is_general(const std::vector<std::string>& constructs) {
  return std::ranges::all_of(constructs, is_common_construct);
}

}  // namespace clstress::generators
