// Many cases as one program, for drivers where most of a build's cost is fixed.
#pragma once

#include <span>
#include <string>

#include "language/parsed_case.hpp"

namespace clstress {

// Cases can be joined when this is the same for them; empty for one that must be built alone.
std::string joining_key(const TestCase& test);

// Each part's program-scope names get its number, and its macros end with it. A name that a macro
// pastes together escapes this, so the caller checks that the result compiles.
TestCase joined(std::span<const ParsedCase* const> parts);

// The part of a joined source that has this program-scope name, or this line, counted from 1.
std::optional<std::size_t> part_named(std::string_view name);
std::optional<std::size_t> part_at_line(std::string_view source, std::size_t line);
// The part with the function that LLVM's crash report says it was compiling.
std::optional<std::size_t> part_at_work(std::string_view log);

}  // namespace clstress
