// Dispatches each declaration and statement to the rules that apply to it.
#include "language/frontend/restrictions.hpp"

#include <clang/AST/Stmt.h>

#include "language/frontend/frontend.hpp"

namespace clstress::frontend {
namespace {

// Only a label or a case can give a loop a second entry.
bool may_enter_loop(const clang::Stmt& statement, Ancestors ancestors) {
  if (!llvm::isa<clang::SwitchCase>(statement)) return llvm::isa<clang::LabelStmt>(statement);
  for (const clang::Stmt* outer : llvm::reverse(ancestors)) {
    if (llvm::isa<clang::SwitchStmt>(outer)) break;
    if (llvm::isa<clang::ForStmt, clang::WhileStmt, clang::DoStmt>(outer)) return true;
  }
  return false;
}

const clang::Decl* innermost_routine(const clang::Decl& owner, Ancestors ancestors) {
  for (const clang::Stmt* outer : llvm::reverse(ancestors)) {
    if (const auto* block = llvm::dyn_cast<clang::BlockExpr>(outer)) return block->getBlockDecl();
  }
  return &owner;
}

}  // namespace

const clang::Stmt* user_of(Ancestors ancestors) {
  for (const clang::Stmt* outer : llvm::reverse(ancestors)) {
    if (!llvm::isa<clang::ParenExpr, clang::ImplicitCastExpr>(outer)) return outer;
  }
  return nullptr;
}

Restrictions::Restrictions(clang::Preprocessor& preprocessor, clang::ASTContext& context,
                           const Dialect& dialect, Diagnosis& diagnosis)
    : context_(context),
      files_(context.getSourceManager()),
      dialect_(dialect),
      version_(context.getLangOpts().getOpenCLCompatibleVersion()),
      diagnosis_(diagnosis) {
  watch_preprocessor(preprocessor);
}

void Restrictions::check_translation_unit() {
  check_scope(*context_.getTranslationUnitDecl());
  while (!called_.empty()) {
    const clang::FunctionDecl* function = called_.back();
    called_.pop_back();
    if (checked_.contains(function) || function->isInvalidDecl()) continue;
    if (!function->isImplicit()) {
      check_declaration(*function);
      check_scope(*function);
    }
    check_function(*function);
  }
  check_recursion();
}

void Restrictions::report(Severity severity, const char* kind, clang::SourceLocation where,
                          std::string text) {
  std::set<std::string>& texts = reported_[kind];
  if (texts.size() == most_diagnostics_of_a_kind || !texts.insert(text).second) return;
  locate(diagnosis_.diagnostics.emplace_back(Diagnostic{severity, kind, std::move(text)}), where,
         files_);
}

void Restrictions::check_scope(const clang::DeclContext& scope) {
  for (const clang::Decl* declaration : scope.decls()) {
    // A parameter is checked with its function, since a prototype's scope does not list it.
    if (declaration->isImplicit() || declaration->isInvalidDecl() ||
        llvm::isa<clang::ParmVarDecl>(declaration) || declaration->isTemplated() ||
        files_.isInSystemHeader(declaration->getLocation())) {
      continue;
    }
    check_declaration(*declaration);
    if (const auto* inner = llvm::dyn_cast<clang::DeclContext>(declaration)) check_scope(*inner);

    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
    if (function != nullptr && function->doesThisDeclarationHaveABody()) {
      check_function(*function);
    } else if (variable != nullptr && variable->isFileVarDecl()) {
      check_code(*variable, variable->getInit());
    }
  }
}

void Restrictions::check_function(const clang::FunctionDecl& function) {
  if (!checked_.insert(&function).second) return;
  if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function)) {
    for (const clang::CXXCtorInitializer* member : constructor->inits()) {
      check_code(function, member->getInit());
    }
  }
  check_code(function, function.getBody());
}

void Restrictions::note_call(const clang::NamedDecl& caller, const clang::FunctionDecl& definition,
                             clang::SourceLocation where) {
  calls_[&caller].push_back({&definition, where});
  if (context_.getLangOpts().CPlusPlus) called_.push_back(&definition);
}

// In source order, and without recursion, since an expression may be very deep.
void Restrictions::check_code(const clang::NamedDecl& owner, const clang::Stmt* code) {
  llvm::SmallSetVector<const clang::Decl*, 2> routines_with_jumps;
  llvm::SmallVector<const clang::Stmt*, 32> ancestors;
  llvm::SmallVector<std::pair<const clang::Stmt*, std::size_t>, 64> pending{{code, 0}};
  while (!pending.empty()) {
    const auto [statement, depth] = pending.pop_back_val();
    if (statement == nullptr) continue;
    ancestors.truncate(depth);

    if (const auto* expression = llvm::dyn_cast<clang::Expr>(statement)) {
      if (!expression->containsErrors()) check_expression(*expression, ancestors);
      if (context_.getLangOpts().CPlusPlus) check_cxx_expression(owner, *expression, ancestors);
      const auto* call = llvm::dyn_cast<clang::CallExpr>(statement);
      if (call != nullptr && !is_run_at_compile_time(owner, ancestors)) check_call(owner, *call);
    } else if (llvm::isa<clang::AsmStmt>(statement)) {
      report(Severity::forbidden, "assembly", statement->getBeginLoc(),
             "inline assembly is not part of OpenCL C");
    } else if (const auto* attributed = llvm::dyn_cast<clang::AttributedStmt>(statement)) {
      for (const clang::Attr* attribute : attributed->getAttrs()) check_attribute(*attribute);
    } else if (may_enter_loop(*statement, ancestors)) {
      routines_with_jumps.insert(innermost_routine(owner, ancestors));
    }

    ancestors.push_back(statement);
    const std::size_t first_child = pending.size();
    for (const clang::Stmt* child : statement->children()) pending.emplace_back(child, depth + 1);
    if (llvm::isa<clang::LambdaExpr>(statement))
      pending.pop_back();  // Its body, until it is called.
    if (const auto* argument = llvm::dyn_cast<clang::CXXDefaultArgExpr>(statement)) {
      pending.emplace_back(argument->getExpr(), depth + 1);
    } else if (const auto* member = llvm::dyn_cast<clang::CXXDefaultInitExpr>(statement)) {
      pending.emplace_back(member->getExpr(), depth + 1);
    }
    if (const auto* block = llvm::dyn_cast<clang::BlockExpr>(statement)) {
      pending.emplace_back(block->getBody(), depth + 1);
    }
    std::reverse(pending.begin() + static_cast<std::ptrdiff_t>(first_child), pending.end());
  }
  for (const clang::Decl* routine : routines_with_jumps) check_reducibility(*routine);
}

}  // namespace clstress::frontend
