#include "language/frontend/outliner.hpp"
#include "language/frontend/clang_versions.hpp"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <llvm/Support/Path.h>

#include <fmt/core.h>

#include "language/directives.hpp"
#include "language/frontend/frontend.hpp"

namespace clstress::frontend {
namespace {

// As the string of a #line can hold it.
std::string plain_file_name(llvm::StringRef path) {
  std::string name = llvm::sys::path::filename(path).str();
  std::ranges::replace_if(
      name, [](unsigned char c) { return c < ' ' || c == '"' || c == '\\' || c == '?'; }, '_');
  return name;
}

void add_name(const clang::NamedDecl& declared, TopLevelDeclaration& declaration) {
  // A member that is defined outside its class is needed with the class.
  const auto* owner = llvm::dyn_cast<clang::CXXRecordDecl>(declared.getDeclContext());
  const clang::NamedDecl& named = owner != nullptr ? *owner : declared;
  if (named.getIdentifier() == nullptr) return;
  declaration.names.push_back(named.getName().str());
  const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declared);
  if (function == nullptr || !is_kernel(*function)) return;
  declaration.names = {declaration.names.back()};
  declaration.is_kernel = true;
  for (const clang::ParmVarDecl* parameter : function->parameters()) {
    declaration.parameters.push_back(parameter->getNameAsString());
  }
}

}  // namespace

class Outliner::Listener : public clang::PPCallbacks {
 public:
  explicit Listener(Outliner& owner) : owner_(owner), files_(owner.files_) {}

  void FileChanged(clang::SourceLocation where, FileChangeReason reason,
                   clang::SrcMgr::CharacteristicKind kind, clang::FileID /*left*/) override {
    if (reason != EnterFile || kind != clang::SrcMgr::C_User) return;
    const clang::FileID file = files_.getFileID(where);
    note(files_.getIncludeLoc(file), file);
  }

  void FileSkipped(const clang::FileEntryRef& /*file*/, const clang::Token& name,
                   clang::SrcMgr::CharacteristicKind /*kind*/) override {
    note(name.getLocation(), {});
  }

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& /*definition*/,
                    clang::SourceRange /*range*/, const clang::MacroArgs* /*arguments*/) override {
    if (name.getLocation().isMacroID() &&
        files_.isWrittenInScratchSpace(files_.getSpellingLoc(name.getLocation())) &&
        pasted_.insert(name.getIdentifierInfo()).second) {
      owner_.outline_.pasted_macros.push_back(name.getIdentifierInfo()->getName().str());
    }
  }

 private:
  void note(clang::SourceLocation directive, clang::FileID included) {
    if (directive.isInvalid()) return;
    const auto [file, offset] = files_.getDecomposedExpansionLoc(directive);
    owner_.includes_[file].emplace(offset, included);
  }

  Outliner& owner_;
  const clang::SourceManager& files_;
  llvm::DenseSet<const clang::IdentifierInfo*> pasted_;
};

Outliner::Outliner(clang::Preprocessor& preprocessor, std::size_t source_bytes, Outline& outline)
    : preprocessor_(preprocessor), files_(preprocessor.getSourceManager()), outline_(outline) {
  preprocessor.addPPCallbacks(std::make_unique<Listener>(*this));
  preprocessor.setPreprocessToken(false);
  preprocessor.setTokenWatcher(
      [this, limit = most_expanded_tokens(source_bytes)](const clang::Token& token) {
        if (tokens_.size() == limit) {
          give_up(fmt::format("macros expand past the limit of {} tokens", limit));
        }
        const bool is_pragma_operator =
            clang::tok::isPragmaAnnotation(token.getKind()) && token.getLocation().isMacroID();
        if (is_pragma_operator || (!token.isAnnotation() && token.isNot(clang::tok::eof))) {
          tokens_.push_back(token);
        }
      });
}

void Outliner::finish(const clang::ASTContext& context) {
  copy_file(files_.getMainFileID(), std::string(kernel_file_name));
  std::erase_if(tokens_, [&](const clang::Token& token) {
    return !offset_of(files_.getExpansionLoc(token.getLocation()));
  });
  find_names(*context.getTranslationUnitDecl());
  split_declarations();
}

void Outliner::copy_file(clang::FileID file, const std::string& name) {
  const std::string_view text = files_.getBufferData(file);
  std::uint32_t from = text.starts_with("\xef\xbb\xbf") ? 3 : 0;
  const auto copy_until = [&](std::size_t end) {
    const auto offset = static_cast<std::uint32_t>(outline_.text.size());
    copies_[file][from] = offset;
    outline_.origins.push_back({offset, files_.getLineNumber(file, from), name});
    outline_.text.append(text.substr(from, end - from)).append("\n");
  };
  const std::map<unsigned, clang::FileID>& included = includes_[file];
  if (!included.empty()) {
    for (const Directive& directive : directives_in(text, tokenize(text))) {
      const auto found = included.lower_bound(directive.range.begin);
      if (found == included.end() || found->first >= directive.range.end) continue;
      copy_until(directive.range.begin);
      if (const clang::FileID inner = found->second; inner.isValid()) {
        copy_file(inner, plain_file_name(files_.getBufferName(files_.getLocForStartOfFile(inner))));
      }
      from = directive.range.end;
    }
  }
  copy_until(text.size());
}

// Nothing for the language's own headers.
std::optional<std::uint32_t> Outliner::offset_of(clang::SourceLocation where) const {
  const auto [file, offset] = files_.getDecomposedLoc(where);
  const auto runs = copies_.find(file);
  if (runs == copies_.end()) return std::nullopt;
  const auto run = std::prev(runs->second.upper_bound(offset));
  return run->second + (offset - run->first);
}

void Outliner::find_names(const clang::DeclContext& scope) {
  for (const clang::Decl* declaration : scope.decls()) {
    if (declaration->isImplicit()) continue;
    if (const auto* pattern = llvm::dyn_cast<clang::TemplateDecl>(declaration)) {
      if (pattern->getTemplatedDecl() != nullptr) declaration = pattern->getTemplatedDecl();
    }
    const bool is_scope = llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration);
    // In C the tags and enumerators inside a struct belong to the file.
    const bool has_inner_names =
        llvm::isa<clang::TagDecl>(declaration) && !llvm::isa<clang::CXXRecordDecl>(declaration);
    if (is_scope || has_inner_names) find_names(*llvm::cast<clang::DeclContext>(declaration));
    const auto* named = llvm::dyn_cast<clang::NamedDecl>(declaration);
    if (named != nullptr && !is_scope && !llvm::isa<clang::FieldDecl>(named)) {
      names_[named->getLocation()] = named;
    }
  }
}

void Outliner::split_declarations() {
  namespace tok = clang::tok;
  TopLevelDeclaration open;
  std::size_t first = 0;
  unsigned depth = 0;
  bool is_function = false;
  bool is_scope = false;
  for (std::size_t i = 0; i < tokens_.size(); ++i) {
    const clang::Token& token = tokens_[i];
    const tok::TokenKind next = i + 1 < tokens_.size() ? tokens_[i + 1].getKind() : tok::eof;
    if (const clang::NamedDecl* declared = names_.lookup(token.getLocation())) {
      if (!open.is_kernel) add_name(*declared, open);
      is_function = is_function || llvm::isa<clang::FunctionDecl>(declared);
    }
    bool ends = next == tok::eof;
    if (token.is(tok::l_brace)) {
      const bool opens_scope =
          depth == 0 && (is_scope || (i > 0 && tokens_[i - 1].is(tok::string_literal)));
      ends = ends || opens_scope;
      if (!opens_scope) ++depth;
      open.is_definition = true;
    } else if (token.is(tok::r_brace)) {
      // After a brace of a constructor's initialisers comes a comma or the body.
      const bool goes_on =
          next == tok::semi || next == tok::comma || next == tok::l_brace || next == tok::r_paren;
      ends = ends || depth == 0 || (depth == 1 && is_function && !goes_on);
      if (depth > 0) --depth;
    } else if (depth == 0) {
      is_scope = is_scope || token.is(tok::kw_namespace);
      ends = ends || (token.is(tok::semi) && next != tok::semi) ||
             (token.isAnnotation() && first == i);
    }
    if (!ends) continue;
    add_declaration(llvm::ArrayRef(tokens_).slice(first, i + 1 - first), std::exchange(open, {}));
    first = i + 1;
    is_function = is_scope = false;
  }
}

void Outliner::add_declaration(llvm::ArrayRef<clang::Token> tokens,
                               TopLevelDeclaration declaration) {
  for (const clang::Token& token : tokens) {
    if (!token.isAnnotation()) declaration.tokens += preprocessor_.getSpelling(token) + " ";
  }
  const clang::SourceLocation last = files_.getExpansionRange(tokens.back().getLocation()).getEnd();
  declaration.range = {
      offset_of(files_.getExpansionLoc(tokens.front().getLocation())).value_or(0),
      offset_of(last).value_or(0) +
          clang::Lexer::MeasureTokenLength(last, files_, preprocessor_.getLangOpts())};
  std::vector<TopLevelDeclaration>& all = outline_.declarations;
  if (!all.empty() && all.back().range.end > declaration.range.begin) {
    declaration.range.begin = all.back().range.begin;
    declaration.shares_range = all.back().shares_range = true;
    for (auto earlier = all.rbegin(); earlier != all.rend() && earlier->shares_range &&
                                      earlier->range.begin == declaration.range.begin &&
                                      earlier->range.end != declaration.range.end;
         ++earlier) {
      earlier->range.end = declaration.range.end;
    }
  }
  all.push_back(std::move(declaration));
}

}  // namespace clstress::frontend
