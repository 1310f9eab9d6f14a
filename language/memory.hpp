// Queries about loads, stores and their pointers.
#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>

#include "language/program.hpp"

namespace clstress {

// A run-time load of a scalar or vector, which any expression of its type can replace.
bool is_loaded_number(const Node& node);

// Whether the expression is the left side of an assignment, or the operand of ++ or --.
bool is_assigned(const Node& expression);

// Whether `&` may be written before it, and gives an aligned pointer: an lvalue that is neither a
// lane of a vector nor a part of a packed struct.
bool has_address(const Node& expression);

// The lvalue that is loaded or stored directly through a pointer or array: for `p` in
// `p[i].a.x = 0`, the whole left side. Null if the pointer has any other use, or an address
// escapes.
const Node* access_through(const Node& pointer);

// The first token in the range that has one of these spellings.
std::optional<Range> find_token(const Program& program, Range range,
                                std::initializer_list<std::string_view> spellings);

}  // namespace clstress
