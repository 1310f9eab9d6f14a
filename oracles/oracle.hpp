// The oracles, which detect bugs that cause no crash, hang or internal error.
#pragma once

#include <array>
#include <set>
#include <string>
#include <string_view>

#include "core/outcome.hpp"

namespace clstress {

enum class Oracle { argument_echo, wrong_code, rejects_valid, accepts_invalid, slow_compile };
constexpr auto names_of(Oracle /*tag*/) {
  return std::array{"argument-echo", "wrong-code", "rejects-valid", "accepts-invalid",
                    "slow-compile"};
}

using Oracles = std::set<Oracle>;

Oracles all_oracles();
// Those that must be on to see such a finding again.
Oracles oracles_for(FindingKind kind);
// Whether they could not tell if the run shows such a finding. `not_compared` then says why.
bool is_inconclusive(FindingKind kind, const Outcome& outcome);

// One oracle's name, "all" or "none", in any letter case. Throws for anything else.
Oracles oracles_named(std::string_view name);
std::string oracle_choices();  // What oracles_named() takes, for a message.

}  // namespace clstress
