#include "language/frontend/source_map.hpp"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

namespace clstress::frontend {

SourceMap::SourceMap(const clang::ASTContext& context, std::string_view source)
    : context_(context), tokens_(tokenize(source)) {
  std::erase_if(tokens_, [](const Token& token) { return token.kind == TokenKind::comment; });
  partners_ = closers_of(tokens_);
}

bool SourceMap::in_kernel_file(clang::SourceLocation where) const {
  const clang::SourceManager& files = context_.getSourceManager();
  return where.isValid() && files.isWrittenInMainFile(files.getExpansionLoc(where));
}

std::optional<Range> SourceMap::range_of(clang::SourceRange tokens) const {
  if (tokens.isInvalid()) return std::nullopt;
  const clang::SourceManager& files = context_.getSourceManager();
  const clang::CharSourceRange text = clang::Lexer::makeFileCharRange(
      clang::CharSourceRange::getTokenRange(tokens), files, context_.getLangOpts());
  if (text.isInvalid() || !files.isWrittenInMainFile(text.getBegin())) return std::nullopt;
  return Range{files.getFileOffset(text.getBegin()), files.getFileOffset(text.getEnd())};
}

std::size_t SourceMap::token_at(std::uint32_t offset) const {
  const auto begin_of = [](const Token& token) { return token.range.begin; };
  return std::ranges::lower_bound(tokens_, offset, {}, begin_of) - tokens_.begin();
}

std::optional<std::uint32_t> SourceMap::semicolon_end(std::uint32_t offset, bool adjacent) const {
  for (std::size_t i = token_at(offset); i < tokens_.size(); i = std::max(i, partners_[i]) + 1) {
    if (tokens_[i].text == ";") return tokens_[i].range.end;
    if (adjacent || tokens_[i].text == "}") break;
  }
  return std::nullopt;
}

std::optional<Range> SourceMap::bracketed(std::uint32_t offset, char opening) const {
  const std::size_t i = token_at(offset);
  if (i == tokens_.size() || tokens_[i].text.front() != opening || partners_[i] == 0) {
    return std::nullopt;
  }
  return Range{tokens_[i].range.end, tokens_[partners_[i]].range.begin};
}

std::vector<Range> SourceMap::items_of(Range list) const {
  std::vector<Range> items;
  bool starts_item = true;
  for (std::size_t i = token_at(list.begin), end = token_at(list.end); i < end; ++i) {
    if (tokens_[i].text == ",") {
      starts_item = true;
      continue;
    }
    if (std::exchange(starts_item, false)) items.push_back(tokens_[i].range);
    i = std::max(i, partners_[i]);
    items.back().end = tokens_[i].range.end;
  }
  return items;
}

}  // namespace clstress::frontend
