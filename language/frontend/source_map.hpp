// Maps Clang's locations to bytes of the kernel file, and finds punctuation that its tree omits.
#pragma once

#include <clang/AST/ASTContext.h>

#include <optional>
#include <vector>

#include "language/tokens.hpp"

namespace clstress::frontend {

class SourceMap {
 public:
  SourceMap(const clang::ASTContext& context, std::string_view source);

  bool in_kernel_file(clang::SourceLocation where) const;
  // Nothing for tokens that have no text of their own in the file.
  std::optional<Range> range_of(clang::SourceRange tokens) const;

  // The end of the first semicolon from `offset` on; with `adjacent`, only if it is the next token.
  std::optional<std::uint32_t> semicolon_end(std::uint32_t offset, bool adjacent) const;
  // The range between the brackets, if the next token from `offset` on is `opening`.
  std::optional<Range> bracketed(std::uint32_t offset, char opening) const;
  // The parts of a list, between the commas at its top level.
  std::vector<Range> items_of(Range list) const;

 private:
  std::size_t token_at(std::uint32_t offset) const;

  const clang::ASTContext& context_;
  std::vector<Token> tokens_;
  std::vector<std::size_t> partners_;  // The token that closes each opening bracket; else 0.
};

}  // namespace clstress::frontend
