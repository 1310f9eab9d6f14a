// Questions about loads, stores and the pointers that they go through.
#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>

#include "language/program.hpp"

namespace clstress {

// A number that a function loads at run time, so that any expression of its type can replace it.
bool is_loaded_number(const Node& node);

// Whether the expression is the left side of an assignment, or the operand of ++ or --.
bool is_assigned(const Node& expression);

// Whether `&` may be written before it, and gives an aligned pointer: an lvalue that is neither a
// lane of a vector nor a part of a packed struct.
bool has_address(const Node& expression);

// What is loaded or stored straight through a pointer or array: for `p` in `p[i].a.x = 0`, the
// whole left side. Null when the pointer is used in any other way, or an address escapes.
const Node* access_through(const Node& pointer);

// The first token in the range that is one of these.
std::optional<Range> find_token(const Program& program, Range range,
                                std::initializer_list<std::string_view> spellings);

}  // namespace clstress
