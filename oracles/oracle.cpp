#include "oracles/oracle.hpp"

#include "core/text.hpp"

namespace clstress {

Oracles all_oracles() {
  return {Oracle::argument_echo, Oracle::wrong_code, Oracle::rejects_valid, Oracle::accepts_invalid,
          Oracle::slow_compile};
}

Oracles oracles_for(FindingKind kind) {
  switch (kind) {
    case FindingKind::rejects_valid: return {Oracle::rejects_valid};
    case FindingKind::accepts_invalid: return {Oracle::accepts_invalid};
    case FindingKind::wrong_result: return {Oracle::argument_echo, Oracle::wrong_code};
    case FindingKind::slow_compile: return {Oracle::slow_compile};
    default: return {};
  }
}

bool is_inconclusive(FindingKind kind, const Outcome& outcome) {
  return kind == FindingKind::wrong_result && outcome.compared != true;
}

Oracles oracles_named(std::string_view name) {
  const std::string lowered = lower_case(name);
  if (lowered == "all") return all_oracles();
  if (lowered == "none") return {};
  for (const Oracle oracle : all_oracles()) {
    if (lowered == name_of(oracle)) return {oracle};
  }
  throw Error("'{}' is not one of: {}", name, oracle_choices());
}

std::string oracle_choices() {
  std::string choices;
  for (const Oracle oracle : all_oracles()) choices.append(name_of(oracle)).append(", ");
  return choices + "all or none";
}

}  // namespace clstress
