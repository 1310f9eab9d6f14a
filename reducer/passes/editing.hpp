// Helpers that several passes share. Replacements are padded with spaces, so that tokens never
// join.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "language/queries.hpp"
#include "reducer/passes/pass.hpp"

namespace clstress::passes {

inline Edit erase(Range range) { return {range, " "}; }
inline Edit replace(Range range, const std::string& text) { return {range, " " + text + " "}; }
inline Edit insert(std::uint32_t at, const std::string& text) { return replace({at, at}, text); }

// Erases around `inner`, so that edits inside it can be made at the same time.
std::vector<Edit> keep_only(Range outer, Range inner);
// Leaves a semicolon where the grammar needs a statement.
Edit erase_statement(const Node& statement);
// One of several parameters, arguments or elements, with a comma.
Edit erase_item(const std::vector<const Node*>& items, std::size_t index);
// A variable, field or alias: its whole declaration, unless that declares more.
Edit erase_declared(const PassInput& input, const Node& declared);

bool all_editable(const std::vector<const Node*>& nodes);
bool is_definition(const Node& node);  // Of a function, and editable.
bool is_write(const Node& node);       // An assignment, ++ or --.
// The private or local variable that an lvalue is, or is a part of; null for any other lvalue.
const Node* variable_in(const Node& lvalue);
// Whether the node itself changes more than such a variable.
bool has_outside_effect(const Node& node);
// The number of its ancestors that satisfy the predicate, not counting blocks, labels or
// parentheses.
unsigned depth_among(const Node& node, bool (Node::*predicate)() const);
// A number as a value of the type; nothing unless it is a scalar or a vector.
std::optional<std::string> number_as(const Type& type, const std::string& number);
// The value of a number's token, such as 0x10u or 2.0f, unless it has a fraction or is huge.
std::optional<std::uint64_t> whole_number(std::string_view token);
// "FUNCTION.NAME", which stays the same through edits around the declaration.
std::string scoped_name(const Node& declared);
std::string joined(std::span<const Token> tokens);

// Whether the syntax tree covers the whole file, so that the passes on plain text are not needed.
bool is_fully_parsed(const PassInput& input);
// Each directive, from its # to its last token.
std::vector<Range> directive_ranges(const PassInput& input);

}  // namespace clstress::passes
