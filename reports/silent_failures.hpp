// The sentences for an oracle's evidence: a wrong result, a load, and a growth curve.
#pragma once

#include <string>

#include "core/growth.hpp"
#include "core/test_case.hpp"

namespace clstress {

// What the launch should leave, and on whose word.
std::string right_result_text(const Mismatch& mismatch);
std::string wrong_result_text(const Mismatch& mismatch);

// The law, and what it predicts for a kernel that was not seen to finish.
// How a case under load is launched; empty for any other.
std::string load_text(const Launch& launch);
std::string growth_text(const Growth& growth);

}  // namespace clstress
