// global 4096, local 64, n = 7  ->  the default launch;  or global 128, local 32
// Long lists of values and data files are cut short, and then repeat to fill their buffer.
#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

void divide_global(Launch& sizes, std::size_t axis, std::uint64_t divisor) {
  const std::uint64_t group =
      axis < sizes.local.size() ? std::max<std::uint64_t>(sizes.local[axis], 1) : 1;
  sizes.global[axis] = std::max<std::uint64_t>(sizes.global[axis] / group / divisor, 1) * group;
}

void divide_local(Launch& sizes, std::size_t axis, std::uint64_t divisor) {
  if (sizes.local[axis] % divisor == 0) sizes.local[axis] /= divisor;
}

std::size_t length_of(const ArgumentValue& argument) {
  return std::max({argument.values.size(), argument.data.size() / 8, argument.expect.size()});
}

void shorten(ArgumentValue& argument, std::size_t divisor) {
  if (argument.bytes == 0) argument.bytes = argument.data.size();
  const auto keep_start = [&](auto& list, std::size_t unit) {
    list.resize(
        std::min(list.size(), std::max<std::size_t>(list.size() / unit / divisor, 1) * unit));
  };
  keep_start(argument.values, 1);
  keep_start(argument.data, 8);
  keep_start(argument.expect, 1);
}

}  // namespace

Opportunities launch(const PassInput& input) {
  const Launch& sizes = input.test.launch;
  Opportunities found;
  const auto offer = [&](unsigned level, std::string label, std::function<void(Launch&)> change) {
    found.push_back(
        {.level = level,
         .label = std::move(label),
         .change_settings = [change = std::move(change)](TestCase& test) { change(test.launch); }});
  };
  for (const auto& argument : sizes.arguments) {
    offer(0, argument.first, [key = argument.first](Launch& next) { next.arguments.erase(key); });
  }
  // `stress` has already narrowed these sizes, and with smaller ones the failure only gets rarer.
  if (sizes.load) return found;
  if (!sizes.global.empty() || !sizes.local.empty()) {
    offer(0, "sizes", [](Launch& next) { next.global = next.local = next.offset = {}; });
  }
  if (!sizes.offset.empty()) offer(0, "offset", [](Launch& next) { next.offset.clear(); });
  unsigned level = 0;
  for (const std::uint64_t divisor : {256, 16, 2}) {
    ++level;
    const auto offer_axes = [&](const char* name, const auto& axes, auto divide) {
      for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        if (axes[axis] < divisor) continue;
        offer(level, fmt::format("{} {}: {} / {}", name, axis, axes[axis], divisor),
              [=](Launch& next) { divide(next, axis, divisor); });
      }
    };
    constexpr std::size_t short_enough = 16;
    for (const auto& [key, argument] : sizes.arguments) {
      if (length_of(argument) <= std::max<std::size_t>(short_enough, divisor)) continue;
      offer(level, fmt::format("{}: {} / {}", key, length_of(argument), divisor),
            [name = key, divisor](Launch& next) { shorten(next.arguments[name], divisor); });
    }
    offer_axes("local", sizes.local, divide_local);
    offer_axes("global", sizes.global, divide_global);
  }
  return found;
}

}  // namespace clstress::passes
