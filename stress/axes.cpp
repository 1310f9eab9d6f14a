#include "stress/axes.hpp"

#include <algorithm>
#include <numeric>

#include "core/launch_plan.hpp"
#include "core/units.hpp"
#include "stress/memory_pressure.hpp"

namespace clstress {
namespace {

constexpr std::uint64_t kib = 1 << 10;
constexpr std::uint64_t mib = 1 << 20;

Axis group_axis(const LaunchScaler& scaler, Extent size, const Program& program) {
  const bool is_fixed = std::ranges::any_of(program.kernels, [](const KernelSignature& kernel) {
    return !kernel.required_group.empty();
  });
  if (is_fixed) return {SweepAxis::group};
  const auto at = [&scaler, size](std::uint64_t side) -> AxisPoint {
    const std::uint64_t items = side * side;
    if (scaler.is_one_dimensional())
      return {std::to_string(items), items, scaler.at(size, {items})};
    return {fmt::format("{0}x{0}", side), items, scaler.at(size, {side, side})};
  };
  // A kernel may be written for one size of group, and fail by itself in the others.
  return {
      .name = SweepAxis::group, .steps = {1, 4, 8, 16, 32, 64}, .at = at, .is_monotonic = false};
}

Axis buffer_axis(const TestCase& base, const Program& program) {
  const auto at = [base, &program](std::uint64_t mebibytes) -> std::optional<AxisPoint> {
    AxisPoint setting{size_text(mebibytes * mib), mebibytes * mib, base};
    for (const KernelSignature& kernel : program.kernels) {
      for (const ArgumentPlan& planned : plan_launch(kernel, base.launch).arguments) {
        if (planned.argument.kind != ArgumentKind::global || planned.bytes >= setting.value)
          continue;
        auto& arguments = setting.test.launch.arguments;
        const std::string own = kernel.name + "." + planned.argument.name;
        arguments[arguments.contains(own) ? own : planned.argument.name].bytes = setting.value;
      }
    }
    return setting.test == base ? std::nullopt : std::optional(setting);
  };
  return {SweepAxis::buffer, {16, 128, 512, 2048, 4096}, at, 1};
}

Axis extra_array_axis(SweepAxis name, std::vector<std::uint64_t> steps, const TestCase& base,
                      const Program& program) {
  const Space space = name == SweepAxis::local ? Space::local : Space::private_;
  const auto at = [base, &program, space](std::uint64_t kibibytes) -> std::optional<AxisPoint> {
    std::optional<TestCase> test = with_extra_array(base, program, space, kibibytes * kib);
    if (!test) return std::nullopt;
    return AxisPoint{fmt::format("+{}K", kibibytes), kibibytes * kib, std::move(*test)};
  };
  return {name, std::move(steps), at, 0};
}

Axis load_axis(SweepAxis name, const TestCase& base, const std::vector<Load>& loads) {
  Axis axis{.name = name, .steps = std::vector<std::uint64_t>(loads.size()), .is_monotonic = false};
  std::iota(axis.steps.begin(), axis.steps.end(), 0);
  axis.at = [=](std::uint64_t position) {
    const Load& load = loads.at(position);
    const unsigned count = name == SweepAxis::builders ? load.builders : load.queues;
    AxisPoint setting{
        fmt::format("{} {}{}{}", count, name == SweepAxis::builders ? "thread" : "queue",
                    count == 1 ? "" : "s", load.out_of_order ? ", out of order" : ""),
        std::max(load.builders, load.launches()), base};
    setting.test.launch.load = load;
    return setting;
  };
  return axis;
}

}  // namespace

Axis size_axis(const LaunchScaler& scaler, const std::vector<Extent>& sizes) {
  constexpr std::uint64_t positions_a_step = 4096;
  std::vector<Extent> corners{Extent{}};
  std::ranges::copy(sizes, std::back_inserter(corners));
  Axis axis{.name = SweepAxis::size, .least = 0};
  for (std::uint64_t i = 1; i < corners.size(); ++i) axis.steps.push_back(i * positions_a_step);
  axis.at = [&scaler, corners](std::uint64_t position) {
    const Extent low = corners.at(position / positions_a_step);
    const Extent high = corners.at((position + positions_a_step - 1) / positions_a_step);
    const auto between = [&](std::uint64_t a, std::uint64_t b) {
      const std::uint64_t part = position % positions_a_step;
      return (a * (positions_a_step - part) + b * part) / positions_a_step;
    };
    Extent extent{between(low.width, high.width), between(low.height, high.height)};
    TestCase test = scaler.at(extent);
    const std::vector<std::uint64_t>& global = test.launch.global;
    if (!scaler.is_one_dimensional()) extent = {global[0], global[1]};
    if (scaler.is_one_dimensional() && global[0] != extent.items()) extent = {global[0], 1};
    const std::string rows = extent.height > 1 ? fmt::format("x{}", extent.height) : "";
    return AxisPoint{std::to_string(extent.width) + rows, extent.items(), std::move(test)};
  };
  return axis;
}

Axis axis_at(SweepAxis name, const LaunchScaler& scaler, Extent size, const ParsedCase& parsed_case,
             TargetKind device) {
  const Program& program = *parsed_case.program;
  const TestCase base = scaler.at(size);
  switch (name) {
    case SweepAxis::group: return group_axis(scaler, size, program);
    case SweepAxis::buffer: return buffer_axis(base, program);
    case SweepAxis::private_:
      // A GPU reserves it for every work-item that it can hold at once.
      return extra_array_axis(name,
                              device == TargetKind::cpu
                                  ? std::vector<std::uint64_t>{1, 16, 128, 1024}
                                  : std::vector<std::uint64_t>{1, 4, 16},
                              base, program);
    case SweepAxis::local:
      return extra_array_axis(name, {4, 16, 30, 46, 62, 250, 1000}, base, program);
    case SweepAxis::queues:
      return load_axis(name, base, {{1, true}, {2}, {2, true}, {8}, {8, true}});
    case SweepAxis::builders:
      return load_axis(name, base, {{.builders = 2}, {.builders = 4}, {.builders = 8}});
    case SweepAxis::release:
      return load_axis(name, base, {{1, false, 1, true}, {2, false, 1, true}, {2, true, 1, true}});
    case SweepAxis::size: break;
  }
  return size_axis(scaler, {size});
}

}  // namespace clstress
