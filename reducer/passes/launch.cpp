// global 4096, local 64, n = 7  ->  the default launch;  or global 128, local 32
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

}  // namespace

Opportunities launch(const Subject& subject) {
  const Launch& sizes = subject.test.launch;
  Opportunities found;
  const auto offer = [&](unsigned level, std::string label, std::function<void(Launch&)> change) {
    found.push_back(
        {.level = level,
         .label = std::move(label),
         .adjust = [change = std::move(change)](TestCase& test) { change(test.launch); }});
  };
  for (const auto& argument : sizes.arguments) {
    offer(0, argument.first, [key = argument.first](Launch& next) { next.arguments.erase(key); });
  }
  // A sweep has narrowed these down, and nearer the onset a failure only gets rarer.
  if (sizes.load) return found;
  if (!sizes.global.empty() || !sizes.local.empty()) {
    offer(0, "sizes", [](Launch& next) { next.global = next.local = {}; });
  }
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
    offer_axes("local", sizes.local, divide_local);
    offer_axes("global", sizes.global, divide_global);
  }
  return found;
}

}  // namespace clstress::passes
