// Decides whether two failures of one target have one cause. docs/triage.md gives the rules.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string>

#include "core/signature.hpp"
#include "signatures/features.hpp"

namespace clstress {

// What is known of one failing case.
struct Evidence {
  Signature signature;
  std::set<Signature> keys;  // merge_key() of every signature that it has shown.
  // None for a case that was stored without them. Only its signatures can then be compared.
  std::optional<Features> features;
  bool reduced = false;
  bool forbidden = false;  // The compiler should refuse the code.
  bool is_mark = false;    // It is the reproducer of a marked finding.
  std::string culprit;
};

// A driver may run one compiler when it is asked for the binary and at launch, and drivers that
// share a compiler run it at different stages. So the key has no stage, if frames or the driver's
// own message identify the bug without it.
Signature merge_key(Signature signature);

// Of a case that has just failed.
Evidence evidence_of_case(const Signature& signature, const Program& program);
Evidence evidence_of_case(const Signature& signature, std::optional<Features> features,
                          bool forbidden = false);

// Whether unrelated bugs often share it, as hangs, wrong results and failed unwraps do.
bool is_vague(const Signature& signature);

// What the workaround of one did to the other.
enum class Cure : std::uint8_t { untried, cures, does_not_cure };
constexpr auto names_of(Cure /*tag*/) { return std::array{"untried", "cures", "does-not-cure"}; }

enum class Relation : std::uint8_t {
  same,
  probably_same,  // One is not reduced yet, and has the other's trigger.
  possibly_same,  // One is not reduced yet, or is invalid code, and they share a signature.
  unknown,        // They are one finding only if a third case joins them.
  different,
};

Relation relation_of(const Evidence& a, const Evidence& b, Cure cure = Cure::untried);

constexpr bool is_same(Relation relation) { return relation < Relation::unknown; }

}  // namespace clstress
