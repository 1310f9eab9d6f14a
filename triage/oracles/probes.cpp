#include "triage/oracles/probes.hpp"

namespace clstress {

Probes::Probes(const Target& /*target*/, const Oracles& /*oracles*/) {}

}  // namespace clstress
