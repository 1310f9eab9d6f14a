// global 4096, local 64, n = 7  ->  one work-item;  or global 128, local 32;  or the upper half
// Long lists of values and data files are cut short, and then repeat to fill their buffer.
#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

void divide_global(Launch& sizes, std::size_t axis, std::uint64_t divisor) {
  if (axis >= sizes.global.size()) return;
  const std::uint64_t group =
      axis < sizes.local.size() ? std::max<std::uint64_t>(sizes.local[axis], 1) : 1;
  sizes.global[axis] = std::max<std::uint64_t>(sizes.global[axis] / group / divisor, 1) * group;
}

void keep_upper_half(Launch& sizes, std::size_t axis) {
  if (axis >= sizes.global.size()) return;
  const std::uint64_t whole = sizes.global[axis];
  divide_global(sizes, axis, 2);
  sizes.offset.resize(sizes.global.size());
  sizes.offset[axis] += whole - std::min(whole, sizes.global[axis]);
}

void keep_dimensions(Launch& sizes, std::size_t count) {
  for (auto* axes : {&sizes.global, &sizes.local, &sizes.offset}) {
    axes->resize(std::min(axes->size(), count));
  }
}

void divide_local(Launch& sizes, std::size_t axis, std::uint64_t divisor) {
  if (axis < sizes.local.size() && sizes.local[axis] % divisor == 0) sizes.local[axis] /= divisor;
}

std::size_t length_of(const ArgumentValue& argument) {
  return std::max({argument.values.size(), argument.data.size() / 8, argument.expect.size()});
}

void shorten(ArgumentValue& argument, std::size_t divisor) {
  if (argument.bytes == 0 && !argument.image) argument.bytes = argument.data.size();
  const auto keep_start = [&](auto& list, std::size_t unit) {
    list.resize(
        std::min(list.size(), std::max<std::size_t>(list.size() / unit / divisor, 1) * unit));
  };
  keep_start(argument.values, 1);
  keep_start(argument.data, 8);
  keep_start(argument.expect, 1);
}

Opportunity launch_change(unsigned level, std::string label, std::function<void(Launch&)> change) {
  return {.level = level,
          .label = std::move(label),
          .change_settings = [edit = std::move(change)](TestCase& test) { edit(test.launch); }};
}

constexpr std::array<std::uint64_t, 3> divisors{256, 16, 2};

void list_argument_changes(const std::string& key, const ArgumentValue& given,
                           Opportunities& found) {
  const std::size_t length = length_of(given);
  const auto offer = [&](unsigned level, const std::string& how, const auto& change) {
    found.push_back(launch_change(level, key + ": " + how, [key, change](Launch& next) {
      if (next.arguments.contains(key)) change(next.arguments[key]);
    }));
  };
  found.push_back(launch_change(0, key, [key](Launch& next) { next.arguments.erase(key); }));
  if (given.bytes != 0 && given.data.empty()) {
    offer(1, "size", [](ArgumentValue& next) { next.bytes = 0; });
  }
  if (given.image) offer(1, "format", [](ArgumentValue& next) { next.image.reset(); });
  if (!given.values.empty() || !given.data.empty()) {
    offer(1, "ones", [](ArgumentValue& next) {
      next.values = {1};
      next.data.clear();
    });
  }
  constexpr std::size_t short_enough = 2;
  for (unsigned i = 0; i < divisors.size(); ++i) {
    const std::uint64_t divisor = divisors[i];
    if (length <= std::max<std::size_t>(short_enough, divisor)) continue;
    offer(i + 2, fmt::format("{} / {}", length, divisor),
          [divisor](ArgumentValue& next) { shorten(next, divisor); });
  }
}

void list_size_changes(const Launch& sizes, Opportunities& found) {
  const auto offer = [&](unsigned level, std::string label, std::function<void(Launch&)> change) {
    found.push_back(launch_change(level, std::move(label), std::move(change)));
  };
  if (!sizes.global.empty() || !sizes.local.empty()) {
    offer(0, "one item", [](Launch& next) {
      next.global = {1};
      next.local = next.offset = {};
    });
  }
  if (!sizes.offset.empty()) offer(0, "offset", [](Launch& next) { next.offset.clear(); });
  if (sizes.global.size() > 1) offer(1, "rows", [](Launch& next) { keep_dimensions(next, 1); });
  for (unsigned i = 0; i < divisors.size(); ++i) {
    const std::uint64_t divisor = divisors[i];
    const auto offer_axes = [&](const char* name, const auto& axes, auto divide) {
      for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        if (axes[axis] < divisor) continue;
        offer(i + 2, fmt::format("{} {}: {} / {}", name, axis, axes[axis], divisor),
              [=](Launch& next) { divide(next, axis, divisor); });
      }
    };
    offer_axes("local", sizes.local, divide_local);
    offer_axes("global", sizes.global, divide_global);
  }
  constexpr std::uint64_t few_items = 64;
  for (std::size_t axis = 0; axis < sizes.global.size(); ++axis) {
    if (sizes.global[axis] <= few_items) continue;
    offer(divisors.size() + 2, fmt::format("upper {}: {}", axis, sizes.global[axis]),
          [axis](Launch& next) { keep_upper_half(next, axis); });
  }
}

}  // namespace

Opportunities launch(const PassInput& input) {
  const Launch& sizes = input.test.launch;
  Opportunities found;
  for (const auto& [key, given] : sizes.arguments) list_argument_changes(key, given, found);
  // `stress` has already narrowed these sizes, and with smaller ones the failure only gets rarer.
  if (sizes.load) {
    std::erase_if(found, [](const Opportunity& change) { return change.level > 0; });
  } else {
    list_size_changes(sizes, found);
  }
  return found;
}

Opportunities default_sizes(const PassInput& input) {
  const Launch& sizes = input.test.launch;
  if (sizes.load || (sizes.global.empty() && sizes.local.empty())) return {};
  return {
      launch_change(0, "sizes", [](Launch& next) { next.global = next.local = next.offset = {}; })};
}

}  // namespace clstress::passes
