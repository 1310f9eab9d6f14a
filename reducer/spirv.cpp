// Reduces a SPIR-V module. The helper lists and applies each kind of edit (spirv/edits/), and this
// tries them in ever smaller chunks.
#include "core/spirv.hpp"

#include <algorithm>

#include "reducer/phases.hpp"

namespace clstress::reduction {
namespace {

// From coarse to fine.
constexpr std::array module_edits{
    "entry-points",   "debug-information", "wrappers",     "lifetimes",  "loads",
    "first-branches", "last-branches",     "side-effects", "spirv-opt",  "zeros",
    "first-operands", "last-operands",     "ones",         "parameters", "declarations"};

std::size_t count_edits(const Reducer& reducer, const char* kind) {
  const SpirvAnswer count = run_spirv_helper({"count-edits", kind}, reducer.current().test.source);
  return count.ok ? std::stoul(count.output) : 0;
}

std::optional<Candidate> edited_module(Reducer& reducer, const char* kind, std::size_t first,
                                       std::size_t end) {
  TestCase test = reducer.current().test;
  SpirvAnswer edited =
      run_spirv_helper({"edit", kind, std::to_string(first), std::to_string(end)}, test.source);
  if (!edited.ok) return std::nullopt;
  test.source = std::move(edited.output);
  return reducer.candidate(reducer.parse(std::move(test)), {});
}

// Each job gets the chunk that would be next if those before it were rejected.
bool try_chunks(Reducer& reducer, const char* kind, std::size_t chunk) {
  bool gained = false;
  for (std::size_t next = 0, count = count_edits(reducer, kind); next < count;) {
    std::vector<Candidate> candidates;
    std::vector<std::size_t> starts;
    for (; next < count && candidates.size() < std::max(reducer.settings().jobs, 1U);
         next += chunk) {
      if (std::optional<Candidate> candidate = edited_module(reducer, kind, next, next + chunk)) {
        candidates.push_back(std::move(*candidate));
        starts.push_back(next);
      }
    }
    if (candidates.empty()) break;
    if (const std::optional<std::size_t> taken = reducer.accept_first(candidates, kind)) {
      gained = true;
      next = starts[*taken];
      count = count_edits(reducer, kind);
    }
  }
  return gained;
}

}  // namespace

void reduce_module(Reducer& reducer) {
  const passes::Step settings{
      {{"options", passes::options}, {"launch", passes::launch}}, passes::RemoveUnused::no, 1};
  shrink_launch(reducer);
  for (bool gained = true; gained;) {
    gained = false;
    for (const char* kind : module_edits) {
      for (std::size_t chunk = count_edits(reducer, kind); chunk > 0;
           chunk = std::min(chunk / 2, count_edits(reducer, kind))) {
        gained |= try_chunks(reducer, kind, chunk);
      }
    }
    search(reducer, settings, true);
  }
}

}  // namespace clstress::reduction
