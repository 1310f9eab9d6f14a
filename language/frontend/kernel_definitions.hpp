// Finds a program's kernels, in namespaces too.
#pragma once

#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>

#include <vector>

#include "language/frontend/clang_versions.hpp"

namespace clstress::frontend {

inline std::vector<const clang::FunctionDecl*> kernel_definitions(const clang::DeclContext& scope) {
  std::vector<const clang::FunctionDecl*> kernels;
  for (const clang::Decl* declaration : scope.decls()) {
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration)) {
      llvm::append_range(kernels, kernel_definitions(*llvm::cast<clang::DeclContext>(declaration)));
    } else if (function != nullptr && function->doesThisDeclarationHaveABody() &&
               is_kernel(*function)) {
      kernels.push_back(function);
    }
  }
  return kernels;
}

}  // namespace clstress::frontend
