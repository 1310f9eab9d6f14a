// Visits a statement and all within it, without recursion.
#pragma once

#include <clang/AST/Expr.h>

#include <vector>

namespace clstress::frontend {

template <class Visitor>
void walk(const clang::Stmt* root, Visitor visit) {
  std::vector<const clang::Stmt*> pending{root};
  while (!pending.empty()) {
    const clang::Stmt* statement = pending.back();
    pending.pop_back();
    if (statement == nullptr) continue;
    visit(*statement);
    for (const clang::Stmt* child : statement->children()) pending.push_back(child);
    if (const auto* block = llvm::dyn_cast<clang::BlockExpr>(statement)) {
      pending.push_back(block->getBody());
    }
  }
}

}  // namespace clstress::frontend
