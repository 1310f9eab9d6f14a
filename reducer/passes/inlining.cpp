// int f(int a) { g(a); return a + 1; }  ...  x = f(y * 2);  ->  int a = y * 2; g(a); x = (a + 1);
// Every call of one helper at once, if it has few.
#include <set>

#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

class Inliner {
 public:
  // It adds the names that it declares to `taken`.
  Inliner(const Program& program, const Node& call, std::set<std::string>& taken)
      : program_(program), call_(call), body_(*body_of(*call.target)), taken_(taken) {
    for (const Node& node : subtree(*call.target)) {
      if (node.kind == Kind::parameter && node.parent == call.target) bind(node);
      if (node.kind == Kind::variable || node.kind == Kind::label) rename(node);
    }
    if (!body_.children.empty() && body_.children.back()->kind == Kind::return_) {
      return_ = body_.children.back();
    }
  }

  // The statements that go before the call's.
  std::string prelude() const {
    const Range all = body_.list_range;
    return bindings_ + text({all.begin, return_ != nullptr ? return_->range.begin : all.end});
  }
  // What replaces the call.
  std::string result() const {
    if (return_ == nullptr || return_->children.empty()) return "";
    return "(" + text((*return_)[0].range) + ")";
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
  const Node& call_;
  const Node& body_;
  const Node* return_ = nullptr;  // The one that ends the body.
  std::set<std::string>& taken_;
  std::vector<Edit> renamings_;
  std::string bindings_;
};

bool can_inline(const Node& call) {
  const Node* place = enclosing_statement(call);
  return call.kind == Kind::call && call.editable && place != nullptr && is_place(*place) &&
         !is_within(call, *call.target) && all_editable(call.children) &&
         call.children.size() == parameters_of(*call.target).size();
}

}  // namespace

Opportunities inlining(const PassInput& input) {
  constexpr std::size_t most_calls = 4;
  Opportunities found;
  for (const Node* callee : input.program.unit().children) {
    if (!is_definition(*callee) || callee->uses.empty() || callee->uses.size() > most_calls ||
        !all_editable(callee->children) ||
        !std::ranges::all_of(callee->uses, [&](auto* call) { return can_inline(*call); })) {
      continue;
    }
    Opportunity change{{erase(callee->range)}, callee->range};
    std::set<std::string> taken;
    for (const Node* call : callee->uses) {
      for (const Token& token : input.tokens_in(top_level_of(*call).range)) {
        taken.emplace(token.text);
      }
    }
    std::map<const Node*, std::string> preludes;  // By the statement that they go before.
    std::vector<Edit> results;
    for (const Node* call : callee->uses) {
      const Inliner inliner(input.program, *call, taken);
      preludes[enclosing_statement(*call)] += inliner.prelude();
      results.push_back(replace(call->range, inliner.result()));
    }
    for (const auto& [place, prelude] : preludes) {
      const bool in_block = place->parent->kind == Kind::block;
      change.edits.push_back(insert(place->range.begin, (in_block ? "" : "{") + prelude));
      if (!in_block) change.edits.insert(change.edits.begin(), insert(place->range.end, "}"));
    }
    change.edits.insert(change.edits.end(), results.begin(), results.end());
    found.push_back(std::move(change));
  }
  return found;
}

}  // namespace clstress::passes
