#include "stress/launch_scaler.hpp"

#include <algorithm>
#include <charconv>
#include <numeric>

#include "core/error.hpp"
#include "core/text.hpp"

namespace clstress {
namespace {

std::uint64_t product_of(const std::vector<std::uint64_t>& sizes) {
  return std::accumulate(sizes.begin(), sizes.end(), std::uint64_t{1}, std::multiplies());
}

std::size_t dimensions_of(const ParsedCase& parsed_case) {
  const Launch& launch = parsed_case.test.launch;
  std::size_t dimensions = std::max<std::size_t>({launch.global.size(), launch.local.size(), 1});
  for (const Node& node : parsed_case.program->nodes) {
    const bool asks = node.kind == Kind::call && node.target == nullptr &&
                      node.name.starts_with("get_") && node.name.ends_with("_id");
    if (asks && !node.children.empty() && node[0].value.value_or(0) > 0) {
      dimensions = std::max<std::size_t>(dimensions, 2);
    }
  }
  return dimensions;
}

}  // namespace

Extent parse_extent(const std::string& text) {
  constexpr std::uint64_t most_items = 1ULL << 32;
  const std::string lowered = lower_case(text);
  const std::vector<std::string_view> sides = split(lowered, 'x');
  Extent extent;
  const auto read = [](std::string_view side, std::uint64_t& size) {
    const auto [end, error] = std::from_chars(side.begin(), side.end(), size);
    return error == std::errc() && end == side.end() && size > 0;
  };
  if (sides.empty() || sides.size() > 2 || !read(sides[0], extent.width) ||
      (sides.size() == 2 && !read(sides[1], extent.height)) ||
      extent.width > most_items / extent.height) {
    throw Error("'{}' is not a size such as 1920x1080 or 4096, of at most {} work-items", text,
                most_items);
  }
  return extent;
}

LaunchScaler::LaunchScaler(const ParsedCase& parsed_case, SizeArguments named)
    : parsed_case_(parsed_case), dimensions_(dimensions_of(parsed_case)) {
  std::vector<std::uint64_t> own = parsed_case.test.launch.global;
  own.resize(3, 1);
  size_arguments_ = {
      size_arguments_among(std::move(named.width), {"width", "w", "cols", "columns"}, own[0]),
      size_arguments_among(std::move(named.height), {"height", "h", "rows"}, own[1]),
      size_arguments_among(std::move(named.items), {"n", "count", "size", "length"},
                           product_of(own))};
}

std::vector<std::string> LaunchScaler::size_arguments_among(std::vector<std::string> named,
                                                            const std::vector<std::string>& usual,
                                                            std::uint64_t own_size) const {
  const auto& given = parsed_case_.test.launch.arguments;
  std::vector<std::string> found;
  for (const KernelSignature& kernel : parsed_case_.program->kernels) {
    for (const KernelArgument& argument : kernel.arguments) {
      if (argument.kind != ArgumentKind::value || argument.fields.size() != 1 ||
          argument.fields[0].kind == ScalarKind::floating) {
        continue;
      }
      const auto value = given.find(argument.name);
      const bool is_unset = value == given.end() ||
                            value->second.values == std::vector{static_cast<long double>(own_size)};
      const bool follows =
          named.empty() ? is_unset && std::ranges::count(usual, lower_case(argument.name)) != 0
                        : std::ranges::count(named, argument.name) != 0;
      if (follows && std::ranges::count(found, argument.name) == 0) found.push_back(argument.name);
    }
  }
  for (const std::string& name : named) {
    if (std::ranges::count(found, name) == 0) {
      throw Error("no kernel has an integer argument named '{}'", name);
    }
  }
  return found;
}

TestCase LaunchScaler::at(Extent extent, std::vector<std::uint64_t> group) const {
  TestCase test = parsed_case_.test;
  Launch& launch = test.launch;
  const std::uint64_t own_items = launch.global.empty() ? 0 : product_of(launch.global);
  if (!group.empty()) launch.local = std::move(group);
  launch.global =
      is_one_dimensional() ? std::vector{extent.items()} : std::vector{extent.width, extent.height};
  const auto round_down = [&](const std::vector<std::uint64_t>& sides) {
    for (std::size_t i = 0; i < sides.size(); ++i) {
      if (i >= launch.global.size() && sides[i] > 1) launch.global.resize(i + 1, 1);
      if (i < launch.global.size()) {
        launch.global[i] = std::max(launch.global[i] / sides[i], std::uint64_t{1}) * sides[i];
      }
    }
  };
  round_down(launch.local);
  for (const KernelSignature& kernel : parsed_case_.program->kernels)
    round_down(kernel.required_group);
  if (!is_one_dimensional()) extent = {launch.global[0], launch.global[1]};

  const std::uint64_t items = product_of(launch.global);
  for (const KernelSignature& kernel : parsed_case_.program->kernels) {
    for (const KernelArgument& argument : kernel.arguments) {
      for (const std::string& name : {argument.name, kernel.name + "." + argument.name}) {
        const auto own = parsed_case_.test.launch.arguments.find(name);
        if (argument.kind != ArgumentKind::global ||
            own == parsed_case_.test.launch.arguments.end() || own_items == 0 ||
            items <= own_items) {
          continue;
        }
        launch.arguments[name].bytes = (own->second.bytes + own_items - 1) / own_items * items;
      }
    }
  }
  const auto set = [&](const std::vector<std::string>& names, std::uint64_t size) {
    for (const std::string& name : names)
      launch.arguments[name] = {{static_cast<long double>(size)}};
  };
  set(size_arguments_.width, extent.width);
  set(size_arguments_.height, extent.height);
  set(size_arguments_.items, items);
  launch.load.emplace();
  test.depth = Depth::launch;
  if (!test.origin.empty()) test.origin += ", at a launch size from a stress sweep";
  return test;
}

}  // namespace clstress
