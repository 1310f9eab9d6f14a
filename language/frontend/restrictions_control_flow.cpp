// Recursion and irreducible control flow.
#include <clang/Analysis/Analyses/Dominators.h>
#include <clang/Analysis/Analyses/PostOrderCFGView.h>
#include <clang/Analysis/CFG.h>

#include "language/frontend/restrictions.hpp"

namespace clstress::frontend {
namespace {

// A graph is reducible when each edge that goes back in reverse postorder goes to a block that
// dominates its source. Returns the target of an edge that does not: one entry of a loop that has
// several.
const clang::CFGBlock* second_loop_entry(clang::CFG& graph) {
  const clang::PostOrderCFGView reverse_postorder(&graph);
  const clang::CFGDomTree dominators(&graph);
  llvm::BitVector visited(graph.getNumBlockIDs());
  for (const clang::CFGBlock* block : reverse_postorder) {
    visited.set(block->getBlockID());
    for (const clang::CFGBlock* next : block->succs()) {
      if (next != nullptr && visited[next->getBlockID()] && !dominators.dominates(next, block)) {
        return next;
      }
    }
  }
  return nullptr;
}

const clang::Stmt* statement_of(const clang::CFGBlock& block) {
  if (block.getLabel() != nullptr) return block.getLabel();
  for (const clang::CFGElement& element : block) {
    if (const auto statement = element.getAs<clang::CFGStmt>()) return statement->getStmt();
  }
  return block.getTerminatorStmt();
}

}  // namespace

// Clang's graph has no edge that a constant condition rules out, so `do { } while (0)` is no loop.
void Restrictions::check_reducibility(const clang::Decl& routine) {
  if (context_.getDiagnostics().hasErrorOccurred()) return;
  const auto graph = clang::CFG::buildCFG(&routine, routine.getBody(), &context_, {});
  const clang::CFGBlock* entry = graph ? second_loop_entry(*graph) : nullptr;
  if (entry == nullptr) return;
  const clang::Stmt* statement = statement_of(*entry);
  report(Severity::extension, Diagnosis::irreducible_kind,
         statement != nullptr ? statement->getBeginLoc() : routine.getLocation(),
         "a loop has more than one entry; whether irreducible control flow is legal is "
         "implementation-defined");
}

// Depth first, with an explicit stack, since a call chain may be very long.
void Restrictions::check_recursion() {
  enum class State { unseen, open, done };
  llvm::DenseMap<const clang::NamedDecl*, State> states;
  std::vector<std::pair<const clang::NamedDecl*, std::size_t>> path;
  const auto enter = [&](const clang::NamedDecl* routine) {
    if (states[routine] != State::unseen) return;
    states[routine] = State::open;
    path.emplace_back(routine, 0);
  };
  for (const auto& root : calls_) {
    // It may be run only by the compiler.
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(root.first);
    if (function != nullptr && function->isConstexpr()) continue;
    for (enter(root.first); !path.empty();) {
      const auto [caller, next] = path.back();
      const auto calls = calls_.find(caller);
      if (calls == calls_.end() || next == calls->second.size()) {
        states[caller] = State::done;
        path.pop_back();
        continue;
      }
      ++path.back().second;
      const Call& call = calls->second[next];
      if (states[call.callee] == State::open) {
        report(Severity::forbidden, "recursion", call.where,
               fmt::format("'{}' is recursive, which OpenCL C does not support",
                           call.callee->getNameAsString()));
      }
      enter(call.callee);
    }
  }
}

}  // namespace clstress::frontend
