// What the specification forbids or leaves undefined, though Clang lets it pass.
#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/Basic/SourceManager.h>

#include <set>

#include <fmt/core.h>

#include "language/frontend/frontend.hpp"
#include "language/frontend/walk.hpp"

namespace clstress::frontend {
namespace {

bool splats_a_pointer(const clang::Stmt& statement) {
  const auto* splat = llvm::dyn_cast<clang::CastExpr>(&statement);
  return splat != nullptr && splat->getCastKind() == clang::CK_VectorSplat &&
         splat->getSubExpr()->IgnoreParenImpCasts()->getType()->hasPointerRepresentation();
}

class Restrictions {
 public:
  Restrictions(clang::ASTContext& context, const Dialect& dialect, Diagnosis& diagnosis)
      : files_(context.getSourceManager()), dialect_(dialect), diagnosis_(diagnosis) {}

  void check_function(const clang::FunctionDecl& function) {
    for (const clang::ParmVarDecl* parameter : function.parameters()) {
      if (parameter->getType()->isImageType() && !dialect_.has("__opencl_c_images")) {
        report(Severity::forbidden, "no-images", parameter->getLocation(),
               "the target does not support images");
      }
    }
    for (const clang::Attr* attribute : function.attrs()) check_attribute(*attribute);
    std::vector<const clang::CallExpr*>& calls = calls_[&function];
    walk(function.getBody(), [&](const clang::Stmt& statement) {
      if (llvm::isa<clang::AsmStmt>(statement)) {
        report(Severity::forbidden, "assembly", statement.getBeginLoc(),
               "inline assembly is not part of OpenCL C");
      } else if (splats_a_pointer(statement)) {
        report(Severity::forbidden, "pointer-to-vector", statement.getBeginLoc(),
               "a pointer cannot be converted to a vector");
      } else if (const auto* reference = llvm::dyn_cast<clang::DeclRefExpr>(&statement)) {
        check_reference(*reference);
      } else if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement)) {
        if (check_call(*call)) calls.push_back(call);
      }
    });
  }

  // Depth first, with a stack of its own, since a call chain may be very long.
  void check_recursion() {
    enum class State { unseen, open, done };
    llvm::DenseMap<const clang::FunctionDecl*, State> states;
    std::vector<std::pair<const clang::FunctionDecl*, std::size_t>> path;
    const auto enter = [&](const clang::FunctionDecl* function) {
      if (states[function] != State::unseen) return;
      states[function] = State::open;
      path.emplace_back(function, 0);
    };
    for (const auto& root : calls_) {
      for (enter(root.first); !path.empty();) {
        const auto [function, next] = path.back();
        const auto calls = calls_.find(function);
        if (calls == calls_.end() || next == calls->second.size()) {
          states[function] = State::done;
          path.pop_back();
          continue;
        }
        ++path.back().second;
        const clang::CallExpr* call = calls->second[next];
        const clang::FunctionDecl* callee = call->getDirectCallee()->getDefinition();
        if (states[callee] == State::open) {
          report(Severity::forbidden, "recursion", call->getBeginLoc(),
                 fmt::format("'{}' is recursive, which OpenCL C does not support",
                             callee->getNameAsString()));
        }
        enter(callee);
      }
    }
  }

 private:
  void report(Severity severity, const char* kind, clang::SourceLocation where, std::string text) {
    if (!reported_.insert(kind).second) return;
    locate(diagnosis_.diagnostics.emplace_back(Diagnostic{severity, kind, std::move(text)}), where,
           files_);
  }

  // The two that steer inlining are in such wide use that they pass, though no version has them.
  void check_attribute(const clang::Attr& attribute) {
    if (attribute.isImplicit() || !attribute.isGNUAttribute() ||
        files_.isInSystemHeader(attribute.getLocation()) ||
        llvm::isa<clang::ReqdWorkGroupSizeAttr, clang::WorkGroupSizeHintAttr,
                  clang::VecTypeHintAttr, clang::NoInlineAttr, clang::AlwaysInlineAttr>(
            attribute)) {
      return;
    }
    report(Severity::extension, "compiler-attribute", attribute.getLocation(),
           fmt::format("'{}' is a compiler's attribute, not OpenCL's", attribute.getSpelling()));
  }

  void check_reference(const clang::DeclRefExpr& reference) {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(reference.getDecl());
    if (variable != nullptr && variable->hasDefinition() == clang::VarDecl::DeclarationOnly) {
      report(Severity::forbidden, "undefined-variable", reference.getLocation(),
             fmt::format("'{}' is declared extern but never defined", variable->getNameAsString()));
    }
  }

  // True for a call to a function that the program defines.
  bool check_call(const clang::CallExpr& call) {
    const clang::FunctionDecl* callee = call.getDirectCallee();
    if (callee == nullptr) return false;
    if (callee->hasBody()) return true;
    const std::string name = callee->getNameAsString();
    const clang::SourceLocation where = call.getBeginLoc();
    if (name == "printf") {
      check_printf(call);
    } else if (name.starts_with("__") && callee->getBuiltinID() != 0) {
      if (!files_.isInSystemMacro(where)) {
        report(Severity::extension, "compiler-builtin", where,
               fmt::format("'{}' is a compiler's built-in, not OpenCL's", name));
      }
    } else if (callee->getBuiltinID() == 0 && !callee->isImplicit() &&
               !files_.isInSystemHeader(callee->getLocation())) {
      report(Severity::forbidden, "undefined-function", where,
             fmt::format("'{}' is called but never defined", name));
    }
    return false;
  }

  void check_printf(const clang::CallExpr& call) {
    for (unsigned i = 0; i < call.getNumArgs(); ++i) {
      const clang::Expr* argument = call.getArg(i)->IgnoreParenImpCasts();
      const clang::QualType type = call.getArg(i)->getType();
      const bool is_text = type->isPointerType() && type->getPointeeType()->isCharType();
      const bool is_named_format =
          i == 0 && llvm::isa<clang::DeclRefExpr>(argument) && argument->getType()->isArrayType();
      if (is_text && !is_named_format && !llvm::isa<clang::StringLiteral>(argument)) {
        report(Severity::forbidden, "printf-string", argument->getBeginLoc(),
               "printf takes only literal strings");
      }
    }
  }

  const clang::SourceManager& files_;
  const Dialect& dialect_;
  Diagnosis& diagnosis_;
  llvm::MapVector<const clang::FunctionDecl*, std::vector<const clang::CallExpr*>> calls_;
  std::set<std::string> reported_;
};

}  // namespace

void check_restrictions(clang::ASTContext& context, const Dialect& dialect, ParseReply& reply) {
  Restrictions restrictions(context, dialect, reply.diagnosis);
  for (const clang::Decl* declaration : context.getTranslationUnitDecl()->decls()) {
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
    if (function != nullptr && function->doesThisDeclarationHaveABody()) {
      restrictions.check_function(*function);
    }
  }
  restrictions.check_recursion();
}

}  // namespace clstress::frontend
