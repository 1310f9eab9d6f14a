// What each source of remedies reads, and the edits and questions that several of them need.
#pragma once

#include <ranges>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "language/queries.hpp"
#include "language/tokens.hpp"
#include "triage/workarounds/remedies.hpp"

namespace clstress::remedies {

struct Patient {
  const TestCase& test;
  const Program& program;
  const Outcome& failure;

  // The editable nodes of a kind.
  auto all(Kind kind) const {
    return program.nodes | std::views::filter([kind](const Node& node) {
             return node.kind == kind && node.editable;
           });
  }
  bool is_valid() const { return program.diagnosis.valid(); }
  bool blows_up() const { return is_runaway(failure); }
  std::size_t line_of(Range range) const;
  // The start of the text, on one line, in quotes.
  std::string quoted(Range range) const;
  // What starts a new line as deep as the node's; a blank where the node does not start its own.
  std::string break_before(const Node& node) const;
  // Also takes the blanks after it, or its lines when nothing else is on them.
  Edit erase(Range range) const;
  Edit erase_statement(const Node& statement) const;
  std::string fresh(const std::string& stem) const;
};

using Remedies = std::vector<Remedy>;
using Source = Remedies(const Patient&);

Source address_spaces, argument_order, argument_types, array_sizes, attributes, barriers,
    build_options, call_loops, calls, constant_pointers, constant_tables, definitions, inlining,
    loop_entries, mistakes, operands, optimisation, parentheses, qualifiers, recursion, selections,
    statements, stores;

inline Edit insertion(std::uint32_t at, std::string text) { return {{at, at}, std::move(text)}; }

// A constant that can stand for a value of the type; nothing for a struct, an image and the like.
std::optional<std::string> zero_of(const Type& type);
// Removes the call where it is a statement, else puts a constant in its place.
std::optional<Edit> without_call(const Patient& patient, const Node& call);
// The call that is the whole of a statement, or null.
const Node* call_of(const Node& statement);
bool is_helper(const Node& function);  // Defined here, called, and no kernel.
// From 0 to 1: how often constructs like the rarest in this code are what breaks a compiler.
double suspicion_of(const Node& node);

}  // namespace clstress::remedies
