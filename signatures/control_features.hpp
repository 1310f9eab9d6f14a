// The features of a kernel's control flow.
#pragma once

#include "signatures/features.hpp"

namespace clstress {

Features::Names control_features(const Program& program);

}  // namespace clstress
