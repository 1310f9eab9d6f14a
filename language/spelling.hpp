// Types as OpenCL C text.
#pragma once

#include <string>
#include <string_view>

#include "language/program.hpp"

namespace clstress {

// "__global " and so on, with a trailing space; empty for private and generic.
std::string space_prefix(Space space);

// False for blocks, and for structs with no name or that a function declares.
bool can_spell(const Type& type);

// "const __global int *restrict p", "__local float tile[4][4]", "read_only image2d_t picture". To
// change a qualifier, copy the Type and change the copy.
std::string declare(const Type& type, std::string_view name);
inline std::string spell(const Type& type) { return declare(type, ""); }

// The type of a private, writable copy of an object.
Type unqualified(Type type);
// A pointer to the type, which must outlive it.
Type pointer_to(const Type& element);

}  // namespace clstress
