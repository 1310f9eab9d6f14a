// The features of a kernel's types, casts, declarations and attributes.
#pragma once

#include "signatures/features.hpp"

namespace clstress {

constexpr const char* vector_division_feature = "vector division";

bool divides_integer_vectors(const Node& node);

Features::Names data_features(const Program& program);

}  // namespace clstress
