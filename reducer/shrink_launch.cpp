// 4096 x 4096 work-items and their images  ->  the one that stores the wrong value, and what it
// reads
#include <algorithm>

#include "reducer/passes/values.hpp"
#include "reducer/phases.hpp"
#include "reference/execute.hpp"
#include "reference/trace.hpp"

namespace clstress::reduction {
namespace {

// The shortest run of elements that, repeated, puts the same bytes wherever the launch reads. The
// rest of it is zero. Nothing if it would be no shorter than the pattern that there is.
std::optional<std::string> shortest_pattern(const ArgumentPlan& planned, std::size_t element,
                                            const reference::BufferUse& use) {
  constexpr std::size_t most_elements = 4096;
  const std::string& whole = planned.pattern;
  if (use.read.size() == reference::BufferUse::most_reads) return std::nullopt;
  for (std::size_t size = element; size < std::min(whole.size(), most_elements * element);
       size += element) {
    std::string pattern(size, '\0');
    std::vector<bool> is_set(size);
    const auto fits = [&](std::uint32_t offset) {
      const char byte = whole[offset % whole.size()];
      if (is_set[offset % size]) return pattern[offset % size] == byte;
      is_set[offset % size] = true;
      pattern[offset % size] = byte;
      return true;
    };
    if (std::ranges::all_of(use.read, fits)) return pattern;
  }
  return std::nullopt;
}

void keep_used_data(ArgumentValue& given, const ArgumentPlan& planned,
                    const reference::BufferUse& use) {
  const bool is_image = planned.argument.kind == ArgumentKind::image;
  const std::size_t element =
      std::max<std::size_t>(is_image ? planned.image.texel_bytes() : planned.argument.bytes, 1);
  const std::size_t used = std::max<std::size_t>((use.end + element - 1) / element, 1) * element;
  if (!is_image && !given.data.empty()) given.bytes = std::min<std::size_t>(planned.bytes, used);
  std::string pattern =
      shortest_pattern(planned, element, use).value_or(planned.pattern.substr(0, used));
  // A value that is stored must differ from the one that it replaces, or a lost store would not
  // show.
  if (use.read.empty()) pattern = use.end != 0 ? planned.pattern.substr(0, element) : "";
  passes::set_pattern(given, planned.element(), std::move(pattern));
}

// Nothing unless the launch is defined.
std::optional<TestCase> with_used_data(Reducer& reducer, TestCase test) {
  reference::Trace trace;
  const reference::Execution execution =
      reference::execute(test, reducer.current().program->kernels, reducer.parser(),
                         reducer.settings().conditions.folder, &trace)
          .front();
  if (execution.status != reference::Execution::Status::defined) return std::nullopt;
  if (execution.sampled) return test;
  for (const ArgumentPlan& planned : execution.plan.arguments) {
    const std::string& name = planned.argument.name;
    const auto given =
        test.launch.arguments.find(passes::argument_key(test.launch, execution.plan.kernel, name));
    if (given != test.launch.arguments.end() && is_buffer_or_image(planned.argument) &&
        !planned.pattern.empty()) {
      keep_used_data(given->second, planned, trace.buffers[name]);
    }
  }
  return test;
}

struct LaunchPart {
  std::vector<std::uint64_t> global, local, offset;
  bool operator==(const LaunchPart&) const = default;
};

// From the smallest. The offset does not count in a group's id, so a launch that ends with the
// writer's group is the last resort.
std::vector<LaunchPart> parts_of(const LaunchPlan& plan,
                                 const std::array<std::uint64_t, 3>& writer) {
  const std::size_t dimensions = plan.global.size();
  LaunchPart item{std::vector<std::uint64_t>(dimensions, 1), {}, plan.offset};
  item.offset.resize(dimensions);
  LaunchPart group{plan.global, plan.local, item.offset};
  LaunchPart start{plan.global, plan.local, plan.offset};
  for (std::size_t i = 0; i < dimensions; ++i) {
    constexpr std::uint64_t usual_side = 16;
    const std::uint64_t side = plan.local.empty() ? usual_side : plan.local[i];
    const std::uint64_t first = writer.at(i) / side * side;
    item.offset[i] += writer.at(i);
    group.offset[i] += first;
    group.global[i] = std::min(side, plan.global[i] - first);
    start.global[i] = first + group.global[i];
  }
  std::vector<LaunchPart> parts{item, group, start, {plan.global, plan.local, plan.offset}};
  for (LaunchPart& part : parts) {
    if (std::ranges::count(part.offset, 0) == std::ssize(part.offset)) part.offset.clear();
  }
  parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
  return parts;
}

}  // namespace

void shrink_launch(Reducer& reducer) {
  const std::optional<Mismatch> wrong = reducer.state().history.back().outcome.mismatch;
  const ParsedCase whole = reducer.current();
  if (!wrong || reducer.state().policy.uses_expect || whole.program->kernels.size() != 1) return;
  reference::Trace trace{.watched_buffer = wrong->buffer, .watched_offset = wrong->offset};
  const LaunchPlan plan = reference::execute(whole.test, whole.program->kernels, reducer.parser(),
                                             reducer.settings().conditions.folder, &trace)
                              .front()
                              .plan;
  for (const LaunchPart& part :
       parts_of(plan, trace.writer.value_or(std::array<std::uint64_t, 3>{}))) {
    TestCase test = whole.test;
    Launch& sizes = test.launch;
    if (part != LaunchPart{plan.global, plan.local, plan.offset}) {
      std::tie(sizes.global, sizes.local, sizes.offset) =
          std::tie(part.global, part.local, part.offset);
    }
    std::optional<TestCase> smaller = with_used_data(reducer, std::move(test));
    if (smaller &&
        reducer.try_case({std::move(*smaller), whole.program}, reducer.rendering(), "launch")) {
      return;
    }
  }
}

}  // namespace clstress::reduction
