// What C++ for OpenCL adds. Templates and lambdas are checked as they are instantiated and called.
#include <clang/AST/ExprCXX.h>

#include "language/frontend/restrictions.hpp"

namespace clstress::frontend {
namespace {

bool is_constant_context(const clang::Stmt* statement) {
  const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(statement);
  if (declarations == nullptr) return llvm::isa<clang::ConstantExpr>(statement);
  const auto* variable = llvm::dyn_cast<clang::VarDecl>(*declarations->decl_begin());
  return variable != nullptr && variable->isConstexpr();
}

}  // namespace

bool is_run_at_compile_time(const clang::NamedDecl& owner, Ancestors ancestors) {
  return owner.getASTContext().getLangOpts().CPlusPlus &&
         (llvm::isa<clang::VarDecl>(owner) || llvm::any_of(ancestors, is_constant_context));
}

bool needs_code_to_initialise(const clang::VarDecl& variable) {
  if (!variable.getASTContext().getLangOpts().CPlusPlus || variable.getType()->isSamplerT()) {
    return false;
  }
  if (variable.needsDestruction(variable.getASTContext()) != clang::QualType::DK_none) return true;
  const clang::Expr* value = variable.getInit();
  if (value == nullptr || value->isInstantiationDependent() || value->containsErrors())
    return false;
  const auto* construction = llvm::dyn_cast<clang::CXXConstructExpr>(value);
  if (construction != nullptr && construction->getConstructor()->isTrivial() &&
      construction->getNumArgs() == 0) {
    return false;
  }
  return variable.getType().getAddressSpace() == clang::LangAS::opencl_local ||
         !variable.hasConstantInitialization();
}

void Restrictions::check_cxx_variable(const clang::VarDecl& variable) {
  const clang::LangAS space = variable.getType().getAddressSpace();
  if ((variable.hasGlobalStorage() || space == clang::LangAS::opencl_local) &&
      needs_code_to_initialise(variable)) {
    report(Severity::extension, "shared-object-constructor", variable.getLocation(),
           fmt::format("'{}' is shared by work-items, so whether and when it is constructed and "
                       "destroyed is left to the implementation",
                       variable.getNameAsString()));
  }
}

void Restrictions::check_cxx_expression(const clang::NamedDecl& owner,
                                        const clang::Expr& expression, Ancestors ancestors) {
  const clang::SourceLocation where = expression.getExprLoc();
  if (llvm::isa<clang::BlockExpr>(expression)) {
    report(Severity::forbidden, "block", where, "C++ for OpenCL has lambdas in place of blocks");
  }
  const auto* construction = llvm::dyn_cast<clang::CXXConstructExpr>(&expression);
  if (construction == nullptr || is_run_at_compile_time(owner, ancestors)) return;
  const clang::CXXRecordDecl* record = construction->getConstructor()->getParent();
  if (record->getTemplateInstantiationPattern() != nullptr && checked_.insert(record).second) {
    for (const clang::FieldDecl* field : record->fields()) check_declaration(*field);
  }
  for (const clang::FunctionDecl* special :
       {static_cast<const clang::FunctionDecl*>(construction->getConstructor()),
        static_cast<const clang::FunctionDecl*>(record->getDestructor())}) {
    if (special == nullptr || special->isTrivial()) continue;
    if (const clang::FunctionDecl* definition = nullptr; special->hasBody(definition)) {
      note_call(owner, *definition, where);
    } else if (special->isUserProvided() && special->isUsed()) {
      report(Severity::forbidden, "undefined-function", where,
             fmt::format("'{}' is called but never defined", special->getNameAsString()));
    }
  }
}

}  // namespace clstress::frontend
