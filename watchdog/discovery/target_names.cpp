#include "watchdog/discovery/target_names.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/error.hpp"
#include "core/mesa_device.hpp"
#include "core/release.hpp"
#include "core/text.hpp"
#include "watchdog/discovery/driver_families.hpp"

namespace clstress {
namespace {

// Appends its trait to the name of each target whose namesakes do not all have the same one.
void distinguish_by(std::vector<Target>& targets, std::string (*trait_of)(const Target&)) {
  std::map<std::string, std::set<std::string>> traits;
  for (const Target& target : targets) {
    if (std::ranges::count(targets, target.name, &Target::name) > 1) {
      traits[target.name].insert(trait_of(target));
    }
  }
  for (Target& target : targets) {
    if (traits[target.name].size() < 2) continue;
    if (const std::string trait = trait_of(target); !trait.empty()) target.name += "-" + trait;
  }
}

bool is_same_place(const Target& a, const Target& b) {
  return std::tie(a.library, a.command, a.platform_index, a.device_index, a.environment,
                  a.options) ==
         std::tie(b.library, b.command, b.platform_index, b.device_index, b.environment, b.options);
}

// Earlier releases named a device of Mesa's after its driver alone.
bool is_former_name(const Target& stored, const Target& target) {
  return stored.name == family_name(stored.platform) && target.name == device_name(stored) &&
         target.name != stored.name;
}

}  // namespace

void make_names_distinct(std::vector<Target>& targets) {
  distinguish_by(targets,
                 [](const Target& target) { return mesa_device_named(target.device).chip; });
  distinguish_by(targets, [](const Target& target) { return release_of(target).version; });
  number_duplicate_names(targets);
}

void number_duplicate_names(std::vector<Target>& targets) {
  std::set<std::string> taken;
  for (Target& target : targets) {
    const std::string plain = target.name;
    for (int number = 2; !taken.insert(target.name).second; ++number) {
      target.name = fmt::format("{}-{}", plain, number);
    }
  }
}

void restore_names(std::vector<Target>& targets, const std::vector<Target>& stored) {
  for (const Target& known : stored) {
    auto same = std::ranges::find_if(
        targets, [&](const Target& target) { return is_same_place(target, known); });
    if (same == targets.end()) {
      same = std::ranges::find_if(targets, [&](const Target& target) {
        return is_former_name(known, target) &&
               std::ranges::count(stored, target.name, &Target::name) == 0;
      });
    }
    if (same == targets.end()) continue;
    const auto same_name = std::ranges::find(targets, known.name, &Target::name);
    if (same_name != targets.end()) same_name->name = same->name;
    same->name = known.name;
  }
}

std::optional<Target> exactly_named(const std::vector<Target>& targets, const std::string& wanted) {
  auto found = std::ranges::find_if(
      targets, [&](const Target& target) { return lower_case(target.name) == wanted; });
  if (found != targets.end()) return *found;
  found = std::ranges::find_if(targets, [&](const Target& target) {
    return target.kind != TargetKind::offline && !target.platform.empty() &&
           (wanted == family_name(target.platform) || wanted == device_name(target));
  });
  return found != targets.end() ? std::optional(*found) : std::nullopt;
}

std::optional<Target> partly_named(const std::vector<Target>& targets, const std::string& wanted) {
  for (const bool by_name : {true, false}) {
    std::vector<Target> matches = targets;
    std::erase_if(matches, [&](const Target& target) {
      return !contains(lower_case(by_name ? target.name : target.platform + '\n' + target.device),
                       wanted);
    });
    if (matches.size() == 1) return matches.front();
    if (!matches.empty())
      throw Error("'{}' could be {}; name one of them", wanted, names_in(matches));
  }
  return std::nullopt;
}

std::string names_in(const std::vector<Target>& targets) {
  std::vector<std::string> names;
  for (const Target& target : targets) names.push_back(target.name);
  return join(names, ", ");
}

}  // namespace clstress
