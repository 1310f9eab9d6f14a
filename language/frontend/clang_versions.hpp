// Everything that we use of Clang's API and that differs among its versions, from 19 on.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/Basic/Version.h>
#include <clang/Frontend/CompilerInstance.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <cstdint>
#include <vector>

namespace clstress::frontend {

inline bool is_kernel(const clang::FunctionDecl& function) {
#if CLANG_VERSION_MAJOR >= 21
  return function.hasAttr<clang::DeviceKernelAttr>();
#else
  return function.hasAttr<clang::OpenCLKernelAttr>();
#endif
}

inline std::vector<std::uint64_t> dimensions_of(const clang::ReqdWorkGroupSizeAttr& size,
                                                [[maybe_unused]] const clang::ASTContext& context) {
#if CLANG_VERSION_MAJOR >= 21
  std::vector<std::uint64_t> dimensions;
  for (const clang::Expr* dimension : {size.getXDim(), size.getYDim(), size.getZDim()}) {
    dimensions.push_back(dimension->EvaluateKnownConstInt(context).getZExtValue());
  }
  return dimensions;
#else
  return {size.getXDim(), size.getYDim(), size.getZDim()};
#endif
}

inline clang::QualType type_declared_by(const clang::TagDecl& tag,
                                        const clang::ASTContext& context) {
#if CLANG_VERSION_MAJOR >= 22
  return context.getCanonicalTagType(&tag);
#else
  return context.getTagDeclType(&tag);
#endif
}

// Whether it warns of an extension to the language.
inline bool is_extension_warning(const clang::Diagnostic& warning) {
#if CLANG_VERSION_MAJOR >= 20
  return warning.getDiags()->getDiagnosticIDs()->isExtensionDiag(warning.getID());
#else
  return clang::DiagnosticIDs::isBuiltinExtensionDiag(warning.getID());
#endif
}

// The name of its -W option; empty when it has none.
inline llvm::StringRef warning_option_of(const clang::Diagnostic& diagnostic) {
#if CLANG_VERSION_MAJOR >= 20
  return diagnostic.getDiags()->getDiagnosticIDs()->getWarningOptionForDiag(diagnostic.getID());
#else
  return clang::DiagnosticIDs::getWarningOptionForDiag(diagnostic.getID());
#endif
}

// An engine with the default options, which reports to `consumer`.
inline auto diagnostics_engine_for(clang::DiagnosticConsumer& consumer) {
#if CLANG_VERSION_MAJOR >= 21
  static clang::DiagnosticOptions options;
  return clang::CompilerInstance::createDiagnostics(*llvm::vfs::getRealFileSystem(), options,
                                                    &consumer, false);
#elif CLANG_VERSION_MAJOR == 20
  return clang::CompilerInstance::createDiagnostics(
      *llvm::vfs::getRealFileSystem(), llvm::makeIntrusiveRefCnt<clang::DiagnosticOptions>().get(),
      &consumer, false);
#else
  return clang::CompilerInstance::createDiagnostics(
      llvm::makeIntrusiveRefCnt<clang::DiagnosticOptions>().get(), &consumer, false);
#endif
}

}  // namespace clstress::frontend
