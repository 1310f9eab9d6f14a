// The executor knows only lines, so it runs a copy of the case that has a token on each line.
#include "reducer/executed_code.hpp"

#include <algorithm>

#include "reducer/passes/editing.hpp"
#include "reducer/passes/values.hpp"
#include "reference/execute.hpp"
#include "reference/trace.hpp"

namespace clstress::reduction {
namespace {

class TokenTrace {
 public:
  // The values of `watched`, which must not overlap, are recorded by a conversion to their own
  // type.
  TokenTrace(Reducer& reducer, const passes::PassInput& input,
             const std::vector<const Node*>& watched = {}) {
    if (!passes::is_fully_parsed(input)) return;
    TestCase probe = input.test;
    probe.source = spread(input, watched);
    const std::vector<reference::Execution> executions =
        reference::execute(probe, input.program.kernels, reducer.parser(),
                           reducer.settings().conditions.folder, &trace_);
    is_complete_ = std::ranges::all_of(executions, [](const reference::Execution& execution) {
      return execution.status == reference::Execution::Status::defined;
    });
  }

  bool is_complete() const { return is_complete_; }

  bool has_run(const Node& code) const {
    const std::size_t end = std::min(line_at(code.range.end), trace_.executed.size());
    for (std::size_t line = line_at(code.range.begin); line < end; ++line) {
      if (trace_.executed[line]) return true;
    }
    return false;
  }

  std::optional<std::string> only_value_of(const Node& watched) const {
    for (const auto& [index, call] : trace_.calls) {
      if (call.line != line_at(watched.range.begin) || call.arguments.size() != 1) continue;
      return passes::literal_of(call.types.front(), call.arguments.begin()->front());
    }
    return std::nullopt;
  }

 private:
  std::size_t line_at(std::uint32_t offset) const {
    return 1 + std::ranges::lower_bound(line_starts_, offset) - line_starts_.begin();
  }

  std::string spread(const passes::PassInput& input, const std::vector<const Node*>& watched) {
    std::map<std::uint32_t, std::string> before, after;
    for (const Node* node : watched) {
      before[node->range.begin] = "convert_" + numeric_of(*node->type)->name() + "((\n";
      after[node->range.end] = "))";
    }
    std::map<std::uint32_t, std::uint32_t> directive_ends;
    for (const Range range : passes::directive_ranges(input))
      directive_ends[range.begin] = range.end;
    std::string text;
    std::uint32_t directive_end = 0;
    for (const Token& token : input.tokens) {
      const auto [begin, end] = token.range;
      if (token.kind == TokenKind::comment || token.text == "\\") continue;
      if (begin >= directive_end) {
        if (!line_starts_.empty()) text += '\n';
        line_starts_.push_back(begin);
      }
      if (directive_ends.contains(begin)) directive_end = directive_ends[begin];
      if (before.contains(begin)) {
        text += before[begin];
        line_starts_.push_back(begin);
      }
      text.append(token.text).append(after.contains(end) ? after[end] : " ");
    }
    return text + '\n';
  }

  std::vector<std::uint32_t> line_starts_;  // The offset in the case of each line of the copy.
  reference::Trace trace_;
  bool is_complete_ = false;
};

void list_unexecuted(const TokenTrace& trace, const Node& statement, passes::Opportunities& found) {
  const bool may_go = is_place(statement) && statement.kind != Kind::declaration &&
                      statement.kind != Kind::empty && statement.kind != Kind::label &&
                      (statement.kind != Kind::block || !statement.children.empty());
  if (may_go && !trace.has_run(statement)) {
    found.push_back({{passes::erase_statement(statement)}, statement.range});
    return;
  }
  for (const Node* part : statement.children) {
    if (part->is_statement()) list_unexecuted(trace, *part, found);
  }
}

// What a variable is initialised with, or a statement assigns, returns or branches on.
bool is_whole_value(const Node& node) {
  if (!node.is_expression() || !node.editable || !numeric_of(*node.type) || node.has_side_effects ||
      node.needs_constant || node.kind == Kind::initialiser_list ||
      (!contains_kind(node, Kind::reference) && !contains_kind(node, Kind::call))) {
    return false;
  }
  const Node& user = *node.parent;
  if (user.kind == Kind::assignment) {
    return &user[1] == &node && user.parent->kind == Kind::expression_statement;
  }
  return user.kind == Kind::variable || user.kind == Kind::return_ || user.kind == Kind::if_ ||
         user.kind == Kind::switch_;
}

}  // namespace

passes::Pass unexecuted_code(Reducer& reducer) {
  return {
      "unexecuted_code", [&reducer](const passes::PassInput& input) {
        passes::Opportunities found;
        const TokenTrace trace(reducer, input);
        for (const Node* function : input.program.unit().children) {
          if (trace.is_complete() && passes::is_definition(*function) && trace.has_run(*function)) {
            list_unexecuted(trace, *body_of(*function), found);
          }
        }
        return found;
      }};
}

passes::Pass known_values(Reducer& reducer) {
  return {"known_values", [&reducer](const passes::PassInput& input) {
            std::vector<const Node*> values;
            for (const Node& node : input.program.nodes) {
              if (is_whole_value(node) && (values.empty() || !is_within(node, *values.back()))) {
                values.push_back(&node);
              }
            }
            passes::Opportunities found;
            const TokenTrace trace(reducer, input, values);
            for (const Node* node : values) {
              const auto value = trace.is_complete() ? trace.only_value_of(*node) : std::nullopt;
              if (value) found.push_back({{passes::replace(node->range, *value)}, node->range});
            }
            return found;
          }};
}

}  // namespace clstress::reduction
