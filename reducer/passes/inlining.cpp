// int f(int a) { g(a); return a + 1; }  ...  x = f(y * 2);  ->  int a = y * 2; g(a); x = (a + 1);
// For a helper with one call.
#include <set>

#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

class Inliner {
 public:
  Inliner(const PassInput& input, const Node& callee, const Node& call)
      : program_(input.program), callee_(callee), call_(call) {
    for (const Token& token : input.tokens_in(top_level_of(call).range)) {
      taken_.emplace(token.text);
    }
    for (const Node& node : subtree(callee)) {
      if (node.kind == Kind::parameter && node.parent == &callee) bind(node);
      if (node.kind == Kind::variable || node.kind == Kind::label) rename(node);
    }
  }

  std::vector<Edit> edits(const Node& place) const {
    const Node& body = *body_of(callee_);
    Range steps = body.list_range;
    std::string result;
    if (!body.children.empty() && body.children.back()->kind == Kind::return_) {
      const Node& last = *body.children.back();
      steps.end = last.range.begin;
      if (!last.children.empty()) result = "(" + text(last[0].range) + ")";
    }
    const bool in_block = place.parent->kind == Kind::block;
    const std::string before = (in_block ? "" : "{") + bindings_ + text(steps);
    const std::string after =
        edited_text(program_.source, place.range, {replace(call_.range, result)}).value_or("");
    return {replace(place.range, before + after + (in_block ? "" : "}")), erase(callee_.range)};
  }

 private:
  std::string text(Range range) const {
    std::vector<Edit> inside = renamings_;
    std::erase_if(inside, [&](const Edit& edit) { return !range.covers(edit.range); });
    return edited_text(program_.source, range, inside).value_or("");
  }

  void substitute(const Node& declared, const std::string& spelling) {
    for (const Node* use : declared.uses) {
      if (!use->editable) continue;
      renamings_.push_back(
          replace(use->kind == Kind::goto_ ? use->name_range : use->range, spelling));
    }
  }

  void rename(const Node& declared) {
    std::string name = declared.name;
    while (!taken_.insert(name).second) name += "_";
    if (name == declared.name || !declared.editable) return;
    renamings_.push_back(replace(declared.name_range, name));
    substitute(declared, name);
  }

  void bind(const Node& parameter) {
    const Node& argument = call_[index_in_parent(parameter)];
    if (!is_modified(parameter) && (parameter.uses.size() <= 1 || argument.children.empty())) {
      substitute(parameter, "(" + program_.text(argument) + ")");
      return;
    }
    rename(parameter);
    bindings_ += text(parameter.range) + " = " + program_.text(argument) + ";";
  }

  const Program& program_;
  const Node& callee_;
  const Node& call_;
  std::set<std::string> taken_;
  std::vector<Edit> renamings_;
  std::string bindings_;
};

}  // namespace

Opportunities inlining(const PassInput& input) {
  Opportunities found;
  for (const Node* callee : input.program.unit().children) {
    if (!is_definition(*callee) || callee->uses.size() != 1) continue;
    const Node& call = *callee->uses.front();
    const Node* place = enclosing_statement(call);
    if (call.kind != Kind::call || !call.editable || place == nullptr || !is_place(*place) ||
        is_within(call, *callee) || call.children.size() != parameters_of(*callee).size() ||
        !all_editable(call.children) || !all_editable(callee->children)) {
      continue;
    }
    found.push_back({Inliner(input, *callee, call).edits(*place), callee->range});
  }
  return found;
}

}  // namespace clstress::passes
