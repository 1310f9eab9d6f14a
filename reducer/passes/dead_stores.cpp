// for (...) t += a; u = a; *out = u;  ->  u = a; *out = u;
// The statements that only change variables whose values reach no store, call or jump.
#include <set>

#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

class Liveness {
 public:
  explicit Liveness(const Program& program) {
    for (std::size_t known = SIZE_MAX; known != live_.size();) {
      known = live_.size();
      dead_.clear();
      for (const Node* function : program.unit().children) {
        if (is_definition(*function)) visit(*body_of(*function));
      }
    }
  }

  Opportunities take() { return std::move(dead_); }

 private:
  bool matters(const Node& code) const {
    return any_within(code, [&](const Node& node) {
      return has_outside_effect(node) || (is_write(node) && live_.contains(variable_in(node[0])));
    });
  }

  void keep(const Node& code) {
    for (const Node& node : subtree(code)) {
      if (node.kind == Kind::reference && node.target != nullptr) live_.insert(node.target);
    }
  }

  // Backwards, so that most variables are known to be live before their stores are seen.
  void visit(const Node& statement) {
    const bool may_go = is_place(statement) && statement.kind != Kind::declaration &&
                        statement.kind != Kind::empty && !statement.children.empty();
    if (may_go && !has_jumps(statement) && !matters(statement)) {
      dead_.push_back({{erase_statement(statement)}, statement.range});
      return;
    }
    for (std::size_t i = statement.children.size(); i-- > 0;) {
      const Node& part = statement[i];
      if (part.is_statement()) {
        visit(part);
      } else if (part.kind != Kind::variable || live_.contains(&part) || matters(part)) {
        keep(part);
      }
    }
  }

  std::set<const Node*> live_;
  Opportunities dead_;
};

}  // namespace

Opportunities dead_stores(const PassInput& input) { return Liveness(input.program).take(); }

}  // namespace clstress::passes
