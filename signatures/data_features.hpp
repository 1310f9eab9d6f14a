// The features of a kernel's types, casts, declarations and attributes.
#pragma once

#include "signatures/features.hpp"

namespace clstress {

Features::Names data_features(const Program& program);

}  // namespace clstress
