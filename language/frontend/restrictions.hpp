// The rules of OpenCL C that Clang does not enforce. docs/validity.md lists them, and each
// restrictions_*.cpp has those of one subject.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/MapVector.h>

#include <set>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "core/dialect.hpp"
#include "language/diagnosis.hpp"

namespace clstress::frontend {

// The statements that enclose a statement, outermost first.
using Ancestors = llvm::ArrayRef<const clang::Stmt*>;

// Checks one translation unit, in one pass over it. A diagnostic's text is reported once.
class Restrictions {
 public:
  // Make it before parsing, since it watches the preprocessor.
  Restrictions(clang::Preprocessor& preprocessor, clang::ASTContext& context,
               const Dialect& dialect, Diagnosis& diagnosis);

  void check_translation_unit();

 private:
  class PreprocessorWatcher;
  struct ExtensionPragma {
    clang::SourceLocation where;
    std::string name;  // An extension, or "all".
    bool enables = false;
  };
  struct Call {
    const clang::NamedDecl* callee = nullptr;  // A function, or a block at program scope.
    clang::SourceLocation where;
  };

  void report(Severity severity, const char* kind, clang::SourceLocation where, std::string text);
  void check_scope(const clang::DeclContext& scope);
  void check_function(const clang::FunctionDecl& function);
  void note_call(const clang::NamedDecl& caller, const clang::FunctionDecl& definition,
                 clang::SourceLocation where);
  void check_code(const clang::NamedDecl& owner, const clang::Stmt* code);

  // restrictions_preprocessor.cpp
  void watch_preprocessor(clang::Preprocessor& preprocessor);
  void require_extension(Severity severity, const std::string& extension, const std::string& user,
                         clang::SourceLocation where);
  void check_named_constant(const clang::Expr& constant, Ancestors ancestors);

  // restrictions_types.cpp
  void check_type(clang::QualType type, clang::SourceLocation where);
  void check_builtin_type(const clang::BuiltinType& type, clang::SourceLocation where);
  void check_image_type(const clang::BuiltinType& type, clang::SourceLocation where);
  void check_name(const clang::NamedDecl& declaration);

  // restrictions_declarations.cpp
  void check_declaration(const clang::Decl& declaration);
  void check_attribute(const clang::Attr& attribute);
  void check_field(const clang::FieldDecl& field);
  void check_parameter(const clang::ParmVarDecl& parameter, bool of_kernel);
  void check_variable(const clang::VarDecl& variable);
  void check_sampler_variable(const clang::VarDecl& sampler);

  // restrictions_expressions.cpp
  void check_expression(const clang::Expr& expression, Ancestors ancestors);
  void check_written_type(const clang::Expr& expression);
  void check_operator(const clang::Expr& expression);
  void check_cast(const clang::CastExpr& cast, Ancestors ancestors);

  // restrictions_alignment.cpp
  void check_address(const clang::Expr& pointer, const clang::Expr& object, Ancestors ancestors);

  // restrictions_calls.cpp
  void check_call(const clang::NamedDecl& caller, const clang::CallExpr& call);
  void check_printf(const clang::CallExpr& call);
  void check_builtin_call(const std::string& name, const clang::CallExpr& call);
  void check_atomic_call(const std::string& name, const clang::CallExpr& call);

  // restrictions_cxx.cpp
  void check_cxx_variable(const clang::VarDecl& variable);
  void check_cxx_expression(const clang::NamedDecl& owner, const clang::Expr& expression,
                            Ancestors ancestors);

  // restrictions_control_flow.cpp
  void check_reducibility(const clang::Decl& routine);
  void check_recursion();

  clang::ASTContext& context_;
  const clang::SourceManager& files_;
  const Dialect& dialect_;
  const unsigned version_;  // 120 is OpenCL C 1.2.
  Diagnosis& diagnosis_;
  llvm::StringMap<std::set<std::string>> reported_;  // The texts of each kind.
  std::vector<ExtensionPragma> pragmas_;
  llvm::MapVector<const clang::NamedDecl*, std::vector<Call>> calls_;  // By caller.
  llvm::DenseSet<const clang::Decl*> checked_;  // Functions, and instances of class templates.
  std::vector<const clang::FunctionDecl*> called_;
};

// Whether the code is part of a constant expression of C++, where recursion is allowed.
bool is_run_at_compile_time(const clang::NamedDecl& owner, Ancestors ancestors);
// Whether a variable of C++ that work-items share has a constructor or destructor to run.
bool needs_code_to_initialise(const clang::VarDecl& variable);

// The nearest ancestor that is neither parentheses nor an implicit cast, or null.
const clang::Stmt* user_of(Ancestors ancestors);

// The severity under OpenCL C, and the text, of a warning of Clang's. False for one that is wrong
// in this version of the language.
bool reclassify_warning(const clang::Diagnostic& warning, const clang::LangOptions& language,
                        Diagnostic& diagnostic);

}  // namespace clstress::frontend
