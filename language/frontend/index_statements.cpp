#include "language/frontend/indexer.hpp"

namespace clstress::frontend {
namespace {

Kind kind_of_statement(const clang::Stmt& statement) {
  using clang::Stmt;
  switch (statement.getStmtClass()) {
    case Stmt::CompoundStmtClass: return Kind::block;
    case Stmt::IfStmtClass: return Kind::if_;
    case Stmt::ForStmtClass: return Kind::for_;
    case Stmt::WhileStmtClass: return Kind::while_;
    case Stmt::DoStmtClass: return Kind::do_;
    case Stmt::SwitchStmtClass: return Kind::switch_;
    case Stmt::CaseStmtClass: return Kind::case_;
    case Stmt::DefaultStmtClass: return Kind::default_;
    case Stmt::LabelStmtClass: return Kind::label;
    case Stmt::GotoStmtClass: return Kind::goto_;
    case Stmt::BreakStmtClass: return Kind::break_;
    case Stmt::ContinueStmtClass: return Kind::continue_;
    case Stmt::ReturnStmtClass: return Kind::return_;
    case Stmt::AttributedStmtClass: return Kind::attributed;
    case Stmt::NullStmtClass: return Kind::empty;
    default:
      return llvm::isa<clang::Expr>(statement) ? Kind::expression_statement : Kind::other_statement;
  }
}

bool lacks_its_semicolon(Kind kind) {
  return kind == Kind::expression_statement || kind == Kind::do_ || kind == Kind::goto_ ||
         kind == Kind::break_ || kind == Kind::continue_ || kind == Kind::return_ ||
         kind == Kind::other_statement;
}

}  // namespace

void Indexer::index_statement(const clang::Stmt* statement) {
  if (statement == nullptr) {
    close(open(Kind::absent, {}));
    return;
  }
  if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(statement)) {
    const std::vector<const clang::Decl*> group(declarations->decl_begin(),
                                                declarations->decl_end());
    index_group(group, statement->getSourceRange());
    return;
  }
  if (index_cxx_statement(*statement)) return;
  const Kind kind = kind_of_statement(*statement);
  const Index index = open(kind, statement->getSourceRange());
  index_statement_parts(index, *statement);
  if (lacks_its_semicolon(kind)) end_at_semicolon(index, true);
  close(index);
}

void Indexer::index_statement_parts(Index index, const clang::Stmt& statement) {
  using llvm::dyn_cast;
  if (const auto* expression = dyn_cast<clang::Expr>(&statement)) {
    index_expression(expression);
  } else if (const auto* choice = dyn_cast<clang::IfStmt>(&statement)) {
    if (choice->isConstexpr()) {
      index_constant(choice->getCond());
    } else {
      index_expression(choice->getCond());
    }
    index_statement(choice->getThen());
    if (choice->getElse() != nullptr) index_statement(choice->getElse());
  } else if (const auto* for_loop = dyn_cast<clang::ForStmt>(&statement)) {
    index_statement(for_loop->getInit());
    index_expression(for_loop->getCond());
    index_expression(for_loop->getInc());
    index_statement(for_loop->getBody());
  } else if (const auto* while_loop = dyn_cast<clang::WhileStmt>(&statement)) {
    index_expression(while_loop->getCond());
    index_statement(while_loop->getBody());
  } else if (const auto* do_loop = dyn_cast<clang::DoStmt>(&statement)) {
    index_statement(do_loop->getBody());
    index_expression(do_loop->getCond());
  } else if (const auto* selection = dyn_cast<clang::SwitchStmt>(&statement)) {
    index_expression(selection->getCond());
    index_statement(selection->getBody());
  } else if (const auto* branch = dyn_cast<clang::CaseStmt>(&statement)) {
    index_constant(branch->getLHS());
    index_statement(branch->getSubStmt());
  } else if (const auto* label = dyn_cast<clang::LabelStmt>(&statement)) {
    set_name(index, label->getName(), label->getIdentLoc());
    declared_[label->getDecl()] = index;
    index_statement(label->getSubStmt());
  } else if (const auto* jump = dyn_cast<clang::GotoStmt>(&statement)) {
    set_name(index, jump->getLabel()->getName(), jump->getLabelLoc());
    refer(index, jump->getLabel());
  } else if (llvm::isa<clang::CompoundStmt, clang::DefaultStmt, clang::AttributedStmt>(statement)) {
    if (node(index).kind == Kind::block) {
      require(index, &Node::list_range, map_.bracketed(node(index).range.begin, '{'));
    }
    for (const clang::Stmt* child : statement.children()) index_statement(child);
  } else {
    for (const clang::Stmt* child : statement.children()) {
      if (const auto* value = llvm::dyn_cast_or_null<clang::Expr>(child)) index_expression(value);
    }
  }
}

}  // namespace clstress::frontend
