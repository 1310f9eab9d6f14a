#include "mutators/catalog.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace clstress {

// The build lists the folders of mutators/families in families.inc, as FAMILY(folder, "name").
#define FAMILY(folder, name) \
  namespace folder {         \
  Family table();            \
  }
#include "families.inc"
#undef FAMILY

const std::vector<Mutator>& all_mutators() {
  static const std::vector<Mutator> mutators = [] {
    const std::vector<std::pair<std::string_view, Family>> families{
#define FAMILY(folder, name) {name, folder::table()},
#include "families.inc"
#undef FAMILY
    };
    std::vector<Mutator> all;
    for (const auto& [name, family] : families) {
      for (const Mutator& mutator : family) all.emplace_back(mutator).family = name;
    }
    return all;
  }();
  return mutators;
}

std::vector<Mutator> select_mutators(const std::vector<std::string>& names) {
  const auto is_named = [](const Mutator& mutator, const std::string& name) {
    return lower_case(name) == mutator.name || lower_case(name) == mutator.family;
  };
  std::vector<Mutator> selected = all_mutators();
  for (const std::string& name : names) {
    if (std::ranges::none_of(selected,
                             [&](const Mutator& other) { return is_named(other, name); })) {
      throw Error("no mutator or family is named '{}'; see 'clstress mutate --list'", name);
    }
  }
  std::erase_if(selected, [&](const Mutator& mutator) {
    return !names.empty() && std::ranges::none_of(names, [&](const std::string& name) {
      return is_named(mutator, name);
    });
  });
  return selected;
}

std::vector<Mutator> mutators_for(TargetKind kind, std::vector<Mutator> mutators) {
  std::erase_if(mutators, [&](const Mutator& mutator) {
    return kind == TargetKind::offline && mutator.name.ends_with("-route");
  });
  return mutators;
}

}  // namespace clstress
