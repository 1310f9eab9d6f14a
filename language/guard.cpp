#include "language/guard.hpp"

#include "core/text.hpp"
#include "language/edits.hpp"
#include "language/queries.hpp"
#include "language/tokens.hpp"

namespace clstress {
namespace {

const std::string guard_name = "run_body";
const std::string guard_parameter = "int " + guard_name;
const std::string guard_statement = "if (!" + guard_name + ") return;";
// The value that a helper passes when it calls a kernel. In a kernel, the parameter shadows it.
const std::string guard_constant = "enum { " + guard_name + " = 1 };";

// A prototype need not repeat the word.
bool is_kernel(const Node& function) {
  return function.target != nullptr && function.target->is_kernel;
}

Edit append_item(const Node& owner, bool is_first, const std::string& item) {
  if (is_first) return {owner.list_range, item};
  return {{owner.list_range.end, owner.list_range.end}, ", " + item};
}

}  // namespace

std::optional<TestCase> with_guard(const TestCase& test, const Program& program) {
  if (is_guarded(test)) return test;
  if (contains(test.source, guard_name)) return std::nullopt;
  std::vector<Edit> edits;
  std::size_t guarded = 0;
  bool is_called = false;
  for (const Node& function : program.nodes) {
    if (function.kind != Kind::function || !is_kernel(function)) continue;
    const Node* body = body_of(function);
    if (!function.editable || (body != nullptr && !body->editable)) return std::nullopt;
    edits.push_back(append_item(function, parameters_of(function).empty(), guard_parameter));
    if (body == nullptr) continue;
    ++guarded;
    edits.push_back({{body->list_range.begin, body->list_range.begin}, "\n  " + guard_statement});
    for (const Node* call : function.uses) {
      if (!call->editable) return std::nullopt;
      is_called = true;
      edits.push_back(append_item(*call, call->children.empty(), guard_name));
    }
  }
  if (is_called) edits.insert(edits.begin(), {{0, 0}, guard_constant + "\n"});

  std::optional<std::string> source = apply_edits(test.source, std::move(edits));
  if (!source || guarded != program.kernels.size()) return std::nullopt;
  TestCase result = test;
  result.source = std::move(*source);
  if (guarded != 0) result.launch.arguments[guard_name] = {.values = {0}};
  return result;
}

bool is_guarded(const TestCase& test) { return test.launch.arguments.contains(guard_name); }

bool guard_holds(const Program& program) {
  const auto is_guarded_kernel = [&](const Node& function) {
    const Node* body = function.kind == Kind::function ? body_of(function) : nullptr;
    if (body == nullptr || !is_kernel(function) || body->children.empty()) return false;
    const std::string first = (*body)[0].editable ? program.text((*body)[0]) : "";
    return std::ranges::count(parameters_of(function), guard_name, &Node::name) == 1 &&
           std::ranges::equal(tokenize(first), tokenize(guard_statement), {}, &Token::text,
                              &Token::text);
  };
  return std::ranges::count_if(program.nodes, is_guarded_kernel) == std::ssize(program.kernels);
}

bool is_part_of_guard(const Node& node) {
  const Node& branch = node.kind == Kind::return_ && node.parent != nullptr ? *node.parent : node;
  return branch.kind == Kind::if_ && !branch.children.empty() && branch[0].kind == Kind::unary &&
         !branch[0].children.empty() && branch[0][0].name == guard_name;
}

TestCase without_guard(const TestCase& test) {
  if (!is_guarded(test)) return test;
  const std::vector<std::string> forms{guard_statement, guard_constant,    ", " + guard_parameter,
                                       guard_parameter, ", " + guard_name, guard_name};
  std::vector<std::vector<Token>> patterns;
  for (const std::string& form : forms) patterns.push_back(tokenize(form));

  const std::vector<Token> tokens = tokenize(test.source);
  std::vector<Edit> edits;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    for (const std::vector<Token>& pattern : patterns) {
      const std::span here =
          std::span(tokens).subspan(i, std::min(pattern.size(), tokens.size() - i));
      if (!std::ranges::equal(pattern, here, {}, &Token::text, &Token::text)) continue;
      edits.push_back({{i == 0 ? 0 : tokens[i - 1].range.end, here.back().range.end}, ""});
      i += pattern.size() - 1;
      break;
    }
  }
  TestCase result = test;
  result.source = apply_edits(test.source, std::move(edits)).value_or(test.source);
  result.launch.arguments.erase(guard_name);
  return result;
}

}  // namespace clstress
