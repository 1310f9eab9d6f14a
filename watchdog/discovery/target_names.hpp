// Gives each target a name of its own, and finds targets by name.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/target.hpp"

namespace clstress {

// Targets with one name get their GPU's generation or their version, where those differ, so that a
// name does not depend on the order: pocl-3.1 and pocl-7.1. The rest are numbered.
void make_names_distinct(std::vector<Target>& targets);
// The first target with a name keeps it, and the others get -2, -3 and so on.
void number_duplicate_names(std::vector<Target>& targets);

// Gives the targets the names under which a campaign has stored them.
void restore_names(std::vector<Target>& targets, const std::vector<Target>& stored);

// `wanted` is in lower case in each of these.

// The target of that name; or else the first whose driver or back end has that name, as `rusticl`
// and `rusticl-radeonsi` stand for rusticl-radeonsi-navi31.
std::optional<Target> exactly_named(const std::vector<Target>& targets, const std::string& wanted);
// A match in a target's name takes precedence over one in its platform or device. Throws if there
// are several.
std::optional<Target> partly_named(const std::vector<Target>& targets, const std::string& wanted);

std::string names_in(const std::vector<Target>& targets);

}  // namespace clstress
