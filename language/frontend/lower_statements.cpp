// Statements, scopes and declarations.
#include <clang/AST/Attr.h>

#include <utility>

#include "language/frontend/lowering.hpp"
#include "language/frontend/restrictions.hpp"

namespace clstress::frontend {
namespace {

bool declares_in_condition(const clang::Stmt& node) {
  const auto* for_loop = llvm::dyn_cast<clang::ForStmt>(&node);
  const auto* while_loop = llvm::dyn_cast<clang::WhileStmt>(&node);
  return (for_loop != nullptr && for_loop->getConditionVariable() != nullptr) ||
         (while_loop != nullptr && while_loop->hasVarStorage());
}

const clang::Stmt* without_labels(const clang::Stmt* node) {
  while (llvm::isa_and_nonnull<clang::LabelStmt, clang::SwitchCase>(node)) {
    const auto* label = llvm::dyn_cast<clang::LabelStmt>(node);
    node =
        label != nullptr ? label->getSubStmt() : llvm::cast<clang::SwitchCase>(node)->getSubStmt();
  }
  return node;
}

}  // namespace

bool is_automatic(const clang::VarDecl& variable) {
  const ir::Space space = space_of(variable.getType().getAddressSpace());
  return variable.hasLocalStorage() && space != ir::Space::local && space != ir::Space::constant;
}

FunctionLowering::Label FunctionLowering::label_of(const void* target) {
  const auto [entry, is_new] = named_labels_.try_emplace(target, 0);
  if (is_new) entry->second = new_label();
  return entry->second;
}

void FunctionLowering::branch(const clang::Expr* condition, Label if_true, Label if_false) {
  const auto* both = llvm::dyn_cast<clang::BinaryOperator>(condition->IgnoreParens());
  if (both != nullptr && both->isLogicalOp()) {
    const Label second = new_label();
    const bool is_or = both->getOpcode() == clang::BO_LOr;
    branch(both->getLHS(), is_or ? if_true : second, is_or ? second : if_false);
    bind(second);
    branch(both->getRHS(), if_true, if_false);
    return;
  }
  Register holds = value(condition);
  const clang::SourceLocation outer = std::exchange(where_, condition->getExprLoc());
  if (type_of(condition).kind == ir::Kind::floating) {
    holds = convert(holds, condition->getType(), context_.BoolTy);
  }
  sequence_point();
  emit({.op = Op::branch, .a = holds, .b = if_true, .c = if_false});
  where_ = outer;
}

void FunctionLowering::scoped(const clang::Stmt& node, llvm::function_ref<void()> body) {
  const std::uint32_t begin = here();
  const std::size_t first = function_.variables.size();
  for (const clang::Stmt* child : node.children()) {
    const auto* declarations = llvm::dyn_cast_or_null<clang::DeclStmt>(without_labels(child));
    if (declarations == nullptr) continue;
    for (const clang::Decl* declaration : declarations->decls()) {
      const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
      if (variable == nullptr || !is_automatic(*variable)) continue;
      allocate(*variable);
      // A jump past the declaration must not find the value of an earlier iteration.
      if (const auto own = register_variables_.find(variable); own != register_variables_.end()) {
        emit({.op = Op::unset, .type = owner_.type_of(variable->getType()), .result = own->second});
      }
    }
  }
  const std::size_t last = function_.variables.size();
  for (std::size_t i = first; i < last; ++i) emit({.op = Op::renew, .n = i});
  const std::uint32_t body_begin = here();
  const Label outer = std::exchange(scope_end_, new_label());
  const std::size_t kept = to_destroy_.size();
  body();
  if (to_destroy_.size() > kept) where_ = node.getEndLoc();
  destroy_down_to(kept);
  to_destroy_.resize(kept);
  if (body_begin != begin) function_.blocks.push_back({begin, body_begin, here()});
  bind(std::exchange(scope_end_, outer));
  // Compound literals too end with the innermost block around them.
  for (std::size_t i = first; i < function_.variables.size(); ++i) {
    ir::Variable& variable = function_.variables[i];
    if (variable.scope_end != UINT32_MAX) continue;
    variable.scope_begin = begin;
    variable.scope_end = here();
  }
}

void FunctionLowering::declare(const clang::VarDecl& variable) {
  where_ = variable.getLocation();
  if (!is_automatic(variable)) {
    if (needs_code_to_initialise(variable))
      stop(Op::unsupported, "a shared variable with a constructor");
    return;
  }
  if (variable.hasAttr<clang::CleanupAttr>()) stop(Op::unsupported, "the attribute 'cleanup'");
  const clang::QualType type = variable.getType();
  const Place own = variable_place(variable);
  if (own.in_memory) {
    emit({.op = Op::declare, .n = memory_variables_.lookup(&variable)});
  } else {
    emit({.op = Op::unset, .type = owner_.type_of(type), .result = own.at});
  }
  if (!variable.hasInit()) return;
  if (type.isRestrictQualified() && type->isPointerType()) {
    const Register given = value(variable.getInit());
    store(own, compute({.op = Op::restrict_, .type = pointer_type(), .a = given, .n = scope_end_}));
  } else if (!variable.isConstexpr() || !store_known_value(own, variable)) {
    initialise(own, variable.getInit());
  }
  if (!own.in_memory) return;
  if (is_read_only(type, context_)) emit({.op = Op::seal, .a = own.at});
  destroy_at_end_of_block(memory_variables_.lookup(&variable), type);
}

// A loop has one backward jump, by which the executor counts its iterations.
void FunctionLowering::loop(const clang::Expr* condition, const clang::Stmt* body,
                            const clang::Expr* step, bool tests_first,
                            const clang::VarDecl* element) {
  const std::size_t kept = to_destroy_.size();
  const std::size_t outer_kept_at_break = std::exchange(kept_at_break_, kept);
  const std::size_t outer_kept_at_continue = std::exchange(kept_at_continue_, kept);
  const Label outer_break = std::exchange(break_, new_label());
  const Label outer_continue = std::exchange(continue_, new_label());
  const auto test = [&] {
    const Label holds = new_label();
    if (condition != nullptr) branch(condition, holds, break_);
    bind(holds);
  };
  // A loop that begins with another must have a first instruction of its own.
  const Label top = new_label();
  bind(top);
  if (!tests_first || condition == nullptr) emit({.op = Op::unset});
  if (tests_first) test();
  if (element != nullptr) declare(*element);
  substatement(body);
  destroy_down_to(kept);
  to_destroy_.resize(kept);
  bind(continue_);
  if (step != nullptr) discard(step);
  if (!tests_first) test();
  emit({.op = Op::jump, .n = top});
  bind(std::exchange(break_, outer_break));
  continue_ = outer_continue;
  kept_at_break_ = outer_kept_at_break;
  kept_at_continue_ = outer_kept_at_continue;
}

void FunctionLowering::substatement(const clang::Stmt* node) {
  if (llvm::isa_and_nonnull<clang::DeclStmt>(without_labels(node))) {
    stop(Op::unsupported, "a declaration as the whole body of a statement");
  } else {
    statement(node);
  }
}

void FunctionLowering::if_statement(const clang::IfStmt& node) {
  statement(node.getInit());
  statement(node.getConditionVariableDeclStmt());
  const std::size_t kept = live_temporaries_.size();
  const Label first = new_label(), second = new_label(), end = new_label();
  branch(node.getCond(), first, second);
  release_temporaries(kept);
  bind(first);
  substatement(node.getThen());
  if (node.getElse() != nullptr) emit({.op = Op::jump, .n = end});
  bind(second);
  substatement(node.getElse());
  bind(end);
}

void FunctionLowering::switch_statement(const clang::SwitchStmt& node) {
  statement(node.getInit());
  statement(node.getConditionVariableDeclStmt());
  const std::size_t outer_kept = std::exchange(kept_at_break_, to_destroy_.size());
  const Register chosen = value(node.getCond());
  const ir::Type type = type_of(node.getCond());
  const Label outer_break = std::exchange(break_, new_label());
  Label otherwise = break_;
  for (const auto* label = node.getSwitchCaseList(); label != nullptr;
       label = label->getNextSwitchCase()) {
    const auto* numbered = llvm::dyn_cast<clang::CaseStmt>(label);
    if (numbered == nullptr) {
      otherwise = label_of(label);
      continue;
    }
    if (numbered->caseStmtIsGNURange()) stop(Op::unsupported, "a range of cases");
    const std::size_t kept = live_temporaries_.size();
    const llvm::APSInt number = numbered->getLHS()->EvaluateKnownConstInt(context_);
    const Register matches = compute({.op = Op::compare,
                                      .type = owner_.type_of(context_.IntTy),
                                      .from = type,
                                      .a = chosen,
                                      .b = constant(type, number.extOrTrunc(64).getZExtValue()),
                                      .n = ir::equal});
    const Label taken = new_label(), next = new_label();
    emit({.op = Op::branch, .a = matches, .b = taken, .c = next});
    bind(taken);
    emit({.op = Op::jump, .flags = ir::enters_blocks, .n = label_of(label)});
    bind(next);
    release_temporaries(kept);
  }
  emit({.op = Op::jump, .flags = ir::enters_blocks, .n = otherwise});
  substatement(node.getBody());
  bind(std::exchange(break_, outer_break));
  kept_at_break_ = outer_kept;
}

void FunctionLowering::return_statement(const clang::ReturnStmt& node) {
  const clang::Expr* returned = node.getRetValue();
  if (result_type_->isVoidType()) {
    if (returned != nullptr) discard(returned);
  } else if (returned == nullptr) {
    stop(Op::undefined, "a function that returns no value");
  } else if (keeps_its_address(result_type_) && node.getNRVOCandidate() != nullptr) {
    stop(Op::unsupported, "a returned variable whose copy the compiler may leave out");
  } else if (is_cxx_) {
    initialise({result_, result_type_, is_aggregate(result_type_)}, returned);
  } else {
    store({result_, result_type_, is_aggregate(result_type_)}, value(returned));
  }
  destroy_down_to(0);
  emit({.op = Op::jump, .n = exit_});
}

void FunctionLowering::statement(const clang::Stmt* node) {
  if (node == nullptr || llvm::isa<clang::NullStmt>(node)) return;
  const std::size_t kept = live_temporaries_.size();
  where_ = node->getBeginLoc();
  const auto scoped_in_cxx = [&](llvm::function_ref<void()> body) {
    is_cxx_ ? scoped(*node, body) : body();
  };
  if (const auto* expression = llvm::dyn_cast<clang::Expr>(node)) {
    discard(expression);
  } else if (const auto* block = llvm::dyn_cast<clang::CompoundStmt>(node)) {
    scoped(*block, [&] {
      for (const clang::Stmt* child : block->body()) statement(child);
    });
  } else if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(node)) {
    for (const clang::Decl* declaration : declarations->decls()) {
      if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration)) declare(*variable);
    }
  } else if (const auto* choice = llvm::dyn_cast<clang::IfStmt>(node)) {
    scoped_in_cxx([&] { if_statement(*choice); });
  } else if (declares_in_condition(*node)) {
    stop(Op::unsupported, "a variable declared in a loop's condition");
  } else if (const auto* range_loop = llvm::dyn_cast<clang::CXXForRangeStmt>(node)) {
    scoped(*range_loop, [&] {
      statement(range_loop->getInit());
      for (const clang::Stmt* bound :
           {range_loop->getRangeStmt(), range_loop->getBeginStmt(), range_loop->getEndStmt()}) {
        statement(bound);
      }
      loop(range_loop->getCond(), range_loop->getBody(), range_loop->getInc(), true,
           range_loop->getLoopVariable());
    });
  } else if (const auto* for_loop = llvm::dyn_cast<clang::ForStmt>(node)) {
    scoped(*for_loop, [&] {
      statement(for_loop->getInit());
      loop(for_loop->getCond(), for_loop->getBody(), for_loop->getInc(), true);
    });
  } else if (const auto* while_loop = llvm::dyn_cast<clang::WhileStmt>(node)) {
    loop(while_loop->getCond(), while_loop->getBody(), nullptr, true);
  } else if (const auto* do_loop = llvm::dyn_cast<clang::DoStmt>(node)) {
    loop(do_loop->getCond(), do_loop->getBody(), nullptr, false);
  } else if (const auto* cases = llvm::dyn_cast<clang::SwitchStmt>(node)) {
    scoped_in_cxx([&] { switch_statement(*cases); });
  } else if (const auto* one_case = llvm::dyn_cast<clang::SwitchCase>(node)) {
    bind(label_of(one_case));
    statement(one_case->getSubStmt());
  } else if (const auto* label = llvm::dyn_cast<clang::LabelStmt>(node)) {
    bind(label_of(label->getDecl()));
    emit({.op = Op::unset});  // As in loop().
    statement(label->getSubStmt());
  } else if (const auto* attributed = llvm::dyn_cast<clang::AttributedStmt>(node)) {
    statement(attributed->getSubStmt());
  } else if (const auto* jump = llvm::dyn_cast<clang::GotoStmt>(node)) {
    if (!to_destroy_.empty()) stop(Op::unsupported, "a goto among objects with destructors");
    emit({.op = Op::jump, .flags = ir::enters_blocks, .n = label_of(jump->getLabel())});
  } else if (llvm::isa<clang::BreakStmt, clang::ContinueStmt>(node)) {
    destroy_down_to(llvm::isa<clang::BreakStmt>(node) ? kept_at_break_ : kept_at_continue_);
    emit({.op = Op::jump, .n = llvm::isa<clang::BreakStmt>(node) ? break_ : continue_});
  } else if (const auto* exit = llvm::dyn_cast<clang::ReturnStmt>(node)) {
    return_statement(*exit);
  } else {
    stop(Op::unsupported, std::string("a statement of the kind ") + node->getStmtClassName());
  }
  release_temporaries(kept);
}

}  // namespace clstress::frontend
