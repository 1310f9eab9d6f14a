// Local variables whose declarations can be rewritten.
#pragma once

#include <string>

#include "mutators/operands.hpp"

namespace clstress::types {

// A used number or vector, private or __local, alone in its declaration and with no attribute.
bool is_plain_variable(const Program& program, const Node& node);
bool has_address_taken(const Node& variable);

// Replaces the declaration by `head` and a semicolon. An initialiser is kept, between `open` and
// `close`.
void redeclare(Mutation& m, const Node& variable, const std::string& head, const std::string& open,
               const std::string& close);
void replace_uses(Mutation& m, const Node& variable, const std::string& replacement);

}  // namespace clstress::types
