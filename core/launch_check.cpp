// check_launch(), which core/launch_plan.hpp declares.
#include <algorithm>
#include <limits>
#include <set>

#include "core/launch_plan.hpp"
#include "core/text.hpp"

namespace clstress {
namespace {

void check_offset(const Launch& launch, const LaunchPlan& plan) {
  for (std::size_t i = 0; i < launch.offset.size(); ++i) {
    if (i >= plan.global.size()) {
      throw Error("the launch's \"offset\" has more dimensions than its \"global\"; match them");
    }
    if (launch.offset[i] > std::numeric_limits<std::uint64_t>::max() - plan.global[i]) {
      throw Error("the launch's \"offset\" plus its \"global\" exceeds 64 bits; lower it");
    }
  }
}

void check_argument(const std::string& key, const ArgumentValue& given, const ArgumentPlan& plan) {
  const KernelArgument& argument = plan.argument;
  const auto require = [&](bool holds, const char* kind, const char* setting) {
    if (!holds) throw Error("the argument \"{}\" is not {}; remove its \"{}\"", key, kind, setting);
  };
  require(!given.image || argument.kind == ArgumentKind::image, "an image", "image");
  require(!given.sampler || argument.kind == ArgumentKind::sampler, "a sampler", "sampler");
  require(given.shared == 0 || is_buffer(argument), "a buffer", "shared");
  require(!given.is_null || is_buffer(argument), "a buffer", "null");
  if (argument.kind == ArgumentKind::value && given.data.size() == plan.bytes &&
      given.expect.empty()) {
    return;
  }
  if (!is_buffer_or_image(argument)) {
    if (given.data.empty() && given.expect.empty()) return;
    throw Error("the argument \"{}\" is not a buffer or image; remove its \"{}\"", key,
                given.data.empty() ? "expect" : "file");
  }
  if (!given.expect.empty() && plan.expected.empty()) {
    throw Error("the argument \"{}\" has no scalars to compare; remove its \"expect\"", key);
  }
  const std::uint64_t size = plan.bytes;
  if (std::max(given.data.size(), plan.expected.size()) > size) {
    throw Error("the argument \"{}\" holds {} bytes; shorten its \"{}\"", key, size,
                given.data.size() > size ? "file" : "expect");
  }
}

}  // namespace

void check_launch(const std::vector<KernelSignature>& kernels, const Launch& launch) {
  std::set<std::string> names;
  std::set<std::string> full_names;
  std::vector<std::string> kernel_names;
  for (const KernelSignature& kernel : kernels) kernel_names.push_back(kernel.name);
  if (!launch.kernel.empty() && std::ranges::count(kernel_names, launch.kernel) == 0) {
    throw Error("the program has no kernel \"{}\"; {}", launch.kernel,
                suggestion_for(launch.kernel, kernel_names));
  }
  for (const KernelSignature& kernel : kernels) {
    const LaunchPlan plan = plan_launch(kernel, launch);
    check_offset(launch, plan);
    for (const ArgumentPlan& planned : plan.arguments) {
      const std::string full_name = kernel.name + "." + planned.argument.name;
      names.insert(planned.argument.name);
      full_names.insert(full_name);
      auto given = launch.arguments.find(full_name);
      if (given == launch.arguments.end()) given = launch.arguments.find(planned.argument.name);
      if (given != launch.arguments.end()) check_argument(given->first, given->second, planned);
    }
  }
  for (const auto& [key, given] : launch.arguments) {
    const std::set<std::string>& choices = contains(key, ".") ? full_names : names;
    if (!choices.contains(key)) {
      throw Error("no kernel has the argument \"{}\"; {}", key,
                  suggestion_for(key, {choices.begin(), choices.end()}));
    }
  }
}

}  // namespace clstress
