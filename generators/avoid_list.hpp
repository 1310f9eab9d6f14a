// What the generators leave out, because a known bug needs it.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace clstress::generators {

// For each known miscompilation, the constructs_in() of its reduced kernel. A program or probe is
// avoided only if it has all of one entry, so {"barrier", "if", "return"} leaves barriers on. An
// empty entry avoids nothing.
using AvoidList = std::vector<std::vector<std::string>>;

using NameSet = std::set<std::string>;

// The built-ins, branches and loops in a piece of source, named as constructs_in() names them.
NameSet constructs_in_text(std::string_view source);

bool is_avoided(const NameSet& constructs, const AvoidList& avoid);

}  // namespace clstress::generators
