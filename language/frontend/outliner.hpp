// Makes a program's Outline from what the preprocessor reads and from the names in Clang's tree.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/Lex/Preprocessor.h>

#include <map>
#include <vector>

#include "language/outline.hpp"

namespace clstress::frontend {

class Outliner {
 public:
  // Before the program is parsed.
  Outliner(clang::Preprocessor& preprocessor, std::size_t source_bytes, Outline& outline);
  // After it.
  void finish(const clang::ASTContext& context);

 private:
  class Listener;

  void copy_file(clang::FileID file, const std::string& name);
  std::optional<std::uint32_t> offset_of(clang::SourceLocation where) const;
  void find_names(const clang::DeclContext& scope);
  void split_declarations();
  void add_declaration(llvm::ArrayRef<clang::Token> tokens, TopLevelDeclaration declaration);

  clang::Preprocessor& preprocessor_;
  const clang::SourceManager& files_;
  Outline& outline_;
  std::vector<clang::Token> tokens_;
  // What each file includes, by an offset in the directive. Invalid for a file that was skipped.
  std::map<clang::FileID, std::map<unsigned, clang::FileID>> includes_;
  // Where the runs of each file's text are in the outline's, by their offset in the file.
  std::map<clang::FileID, std::map<unsigned, std::uint32_t>> copies_;
  llvm::DenseMap<clang::SourceLocation, const clang::NamedDecl*> names_;
};

}  // namespace clstress::frontend
