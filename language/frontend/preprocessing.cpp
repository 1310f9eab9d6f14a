// Limits macro expansion, and preprocesses a kernel into a self-contained case.
#include <clang/Frontend/PreprocessorOutputOptions.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/Preprocessor.h>

#include <fmt/core.h>

#include "language/frontend/frontend.hpp"

namespace clstress::frontend {
namespace {

// Expansions count too, since they may yield no token; so does length, which pasting can double.
class ExpansionBudget : public clang::PPCallbacks {
 public:
  explicit ExpansionBudget(std::size_t limit) : limit_(limit) {}

  void spend_on(const clang::Token& token) {
    constexpr std::size_t bytes_of_a_token = 16;
    spent_ += 1 + (token.isAnnotation() ? 0 : token.getLength() / bytes_of_a_token);
    if (spent_ > limit_) give_up(fmt::format("macros expand past the limit of {} tokens", limit_));
  }

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& /*definition*/,
                    clang::SourceRange /*range*/, const clang::MacroArgs* /*arguments*/) override {
    spend_on(name);
  }

 private:
  std::size_t limit_;
  std::size_t spent_ = 0;
};

bool is_testable(llvm::StringRef macro) {
  const llvm::StringRef first = macro.split('_').first;
  const llvm::StringRef last = macro.rsplit('_').second;
  return macro.starts_with("__opencl_c_") || llvm::is_contained({"DIG", "EXP", "RADIX"}, last) ||
         llvm::is_contained(
             {"cl", "CHAR", "SCHAR", "UCHAR", "SHRT", "USHRT", "INT", "UINT", "LONG", "ULONG"},
             first);
}

// Conditionals must see the macros of the language's header, but their values differ between
// compilers. So they stay defined and are not expanded, except integers that #if can test.
class HeaderConcealer : public clang::PPCallbacks {
 public:
  HeaderConcealer(clang::Preprocessor& preprocessor, std::string& text)
      : preprocessor_(preprocessor), text_(text) {}

  void FileChanged(clang::SourceLocation /*where*/, FileChangeReason reason,
                   clang::SrcMgr::CharacteristicKind /*kind*/, clang::FileID left) override {
    if (reason != ExitFile || left != preprocessor_.getPredefinesFileID()) return;
    text_.clear();
    for (const auto& [name, state] : preprocessor_.macros()) {
      clang::MacroInfo* macro = preprocessor_.getMacroInfo(name);
      if (macro == nullptr || macro->isBuiltinMacro() || is_testable(name->getName())) continue;
      if (preprocessor_.getSourceManager().getFileID(macro->getDefinitionLoc()) != left) {
        macro->DisableMacro();
      }
    }
  }

 private:
  clang::Preprocessor& preprocessor_;
  std::string& text_;
};

}  // namespace

void limit_expansion(clang::Preprocessor& preprocessor, std::size_t source_bytes) {
  auto budget = std::make_unique<ExpansionBudget>(most_expanded_tokens(source_bytes));
  preprocessor.setPreprocessToken(true);
  preprocessor.setTokenWatcher(
      [watched = budget.get()](const clang::Token& token) { watched->spend_on(token); });
  preprocessor.addPPCallbacks(std::move(budget));
}

void flatten(clang::Preprocessor& preprocessor, std::string& text) {
  preprocessor.addPPCallbacks(std::make_unique<HeaderConcealer>(preprocessor, text));
  clang::PreprocessorOutputOptions output;
  output.ShowCPP = 1;
  output.ShowLineMarkers = 0;
  llvm::raw_string_ostream stream(text);
  clang::DoPrintPreprocessedInput(preprocessor, &stream, output);
}

}  // namespace clstress::frontend
