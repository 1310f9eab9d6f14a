// Pragmas, the language's macros, and keywords that are a compiler's own.
#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Lex/Preprocessor.h>

#include "language/frontend/clang_versions.hpp"
#include "language/frontend/restrictions.hpp"

namespace clstress::frontend {
namespace {

// Whether `user` computes with its operand or stores it through a pointer. It may instead test it
// for equality, combine it as a flag, keep it in a variable or pass it on.
bool treats_as_number(const clang::Stmt* user) {
  if (llvm::isa_and_nonnull<clang::ArraySubscriptExpr>(user)) return true;
  const auto* binary = llvm::dyn_cast_or_null<clang::BinaryOperator>(user);
  if (binary == nullptr) return false;
  if (binary->getOpcode() == clang::BO_Assign) {
    return llvm::isa<clang::ArraySubscriptExpr, clang::UnaryOperator>(
        binary->getLHS()->IgnoreParens());
  }
  const clang::BinaryOperatorKind kind =
      binary->isCompoundAssignmentOp()
          ? clang::BinaryOperator::getOpForCompoundAssignment(binary->getOpcode())
          : binary->getOpcode();
  return kind <= clang::BO_GE;  // Arithmetic, shifts and comparisons of order.
}

bool passes_flags_on(const clang::Stmt* statement) {
  const auto* binary = llvm::dyn_cast<clang::BinaryOperator>(statement);
  return binary != nullptr
             ? binary->getOpcode() == clang::BO_Or
             : llvm::isa<clang::ParenExpr, clang::CastExpr, clang::ConditionalOperator>(statement);
}

}  // namespace

class Restrictions::PreprocessorWatcher : public clang::PPCallbacks {
 public:
  explicit PreprocessorWatcher(Restrictions& restrictions) : restrictions_(restrictions) {}

  void PragmaOpenCLExtension(clang::SourceLocation where, const clang::IdentifierInfo* name,
                             clang::SourceLocation /*state_location*/, unsigned state) override {
    constexpr unsigned enable = 1;  // Of an enumeration that is private to Clang's parser.
    if (restrictions_.files_.isInSystemHeader(where)) return;
    const std::string extension = name->getName().str();
    restrictions_.pragmas_.push_back({where, extension, state == enable});
    const Dialect& dialect = restrictions_.dialect_;
    if (state == enable && !dialect.has(extension)) {
      // A device may have sub-groups without the extension. It may refuse the pragma, but if it
      // accepts the kernel, the results are defined.
      const bool is_harmless =
          extension == "cl_khr_subgroups" && dialect.has("__opencl_c_subgroups");
      restrictions_.report(is_harmless ? Severity::warning : Severity::extension,
                           "unclaimed-extension", where,
                           fmt::format("'{}' is not one of the target's extensions", extension));
    }
  }

  // No version has `unroll`, `nounroll` or `once`, but they are in such wide use that they pass.
  void PragmaDirective(clang::SourceLocation where, clang::PragmaIntroducerKind kind) override {
    const clang::SourceManager& files = restrictions_.files_;
    if (kind != clang::PIK_HashPragma || files.isInSystemHeader(where)) return;
    const auto [file, offset] = files.getDecomposedSpellingLoc(where);
    const llvm::StringRef name =
        files.getBufferData(file).substr(offset).split("pragma").second.ltrim(" \t").take_while(
            llvm::isAlnum);
    if (!name.empty() && !llvm::is_contained({"OPENCL", "unroll", "nounroll", "once"}, name)) {
      restrictions_.report(Severity::extension, "compiler-pragma", where,
                           fmt::format("'#pragma {}' is implementation-defined", name.str()));
    }
  }

  void MacroExpands(const clang::Token& token, const clang::MacroDefinition& definition,
                    clang::SourceRange /*range*/, const clang::MacroArgs* /*arguments*/) override {
    const llvm::StringRef name = token.getIdentifierInfo()->getName();
    const bool is_early_null = name == "NULL" && restrictions_.version_ < 200;
    if (!is_early_null && !name.starts_with("FP_ILOGB")) return;
    if (!restrictions_.files_.isInSystemHeader(definition.getMacroInfo()->getDefinitionLoc())) {
      return;
    }
    if (is_early_null) {
      restrictions_.report(Severity::extension, "later-version", token.getLocation(),
                           "'NULL' is defined only from OpenCL C 2.0");
    } else {
      restrictions_.report(Severity::extension, "implementation-defined-value", token.getLocation(),
                           fmt::format("the value of '{}' is implementation-defined", name.str()));
    }
  }

 private:
  Restrictions& restrictions_;
};

void Restrictions::watch_preprocessor(clang::Preprocessor& preprocessor) {
  preprocessor.addPPCallbacks(std::make_unique<PreprocessorWatcher>(*this));
  // Clang warns of each use of a keyword with this mark.
  for (const char* keyword :
       {"__typeof__", "__typeof", "__alignof__", "__alignof", "__extension__", "__real__", "__real",
        "__imag__", "__imag", "__FUNCTION__", "__PRETTY_FUNCTION__", "__builtin_offsetof",
        "__builtin_choose_expr", "__builtin_convertvector", "generic", "__generic"}) {
    preprocessor.getIdentifierInfo(keyword)->setIsExtensionToken(true);
  }
}

// `user` names what needs the extension. The last pragma before `where` decides.
void Restrictions::require_extension(Severity severity, const std::string& extension,
                                     const std::string& user, clang::SourceLocation where) {
  if (!dialect_.has(extension)) {
    report(Severity::forbidden, Diagnosis::unsupported_kind, where,
           fmt::format("{} needs {}, which the target lacks", user, extension));
    return;
  }
  const auto last = llvm::find_if(llvm::reverse(pragmas_), [&](const ExtensionPragma& pragma) {
    return (pragma.name == extension || (pragma.name == "all" && !pragma.enables)) &&
           (where.isInvalid() || files_.isBeforeInTranslationUnit(pragma.where, where));
  });
  if (last == pragmas_.rend() || !last->enables) {
    report(severity, "disabled-extension", where,
           fmt::format("{} needs '#pragma OPENCL EXTENSION {} : enable'", user, extension));
  }
}

// The specification names the CLK_* flags and the memory orders and scopes, but gives no values.
void Restrictions::check_named_constant(const clang::Expr& constant, Ancestors ancestors) {
  const clang::SourceLocation where = constant.getExprLoc();
  llvm::StringRef name;
  if (const auto* reference = llvm::dyn_cast<clang::DeclRefExpr>(&constant)) {
    if (llvm::isa<clang::EnumConstantDecl>(reference->getDecl()) &&
        files_.isInSystemHeader(reference->getDecl()->getLocation())) {
      name = reference->getDecl()->getName();
    }
  } else if (where.isMacroID() && files_.isInSystemMacro(where)) {
    name = clang::Lexer::getImmediateMacroName(where, files_, context_.getLangOpts());
  }
  if (!name.starts_with("CLK_") && !name.starts_with("memory_")) return;
  while (!ancestors.empty() && passes_flags_on(ancestors.back())) ancestors = ancestors.drop_back();
  if (treats_as_number(user_of(ancestors))) {
    report(Severity::extension, "implementation-defined-value", where,
           fmt::format("the value of '{}' is implementation-defined", name.str()));
  }
}

bool reclassify_warning(const clang::Diagnostic& warning, const clang::LangOptions& language,
                        Diagnostic& diagnostic) {
  const unsigned id = warning.getID();
  if (is_extension_warning(warning)) diagnostic.severity = Severity::extension;
  switch (id) {
    case clang::diag::ext_pp_opencl_variadic_macros:
      diagnostic.severity = Severity::forbidden;
      diagnostic.text = "variadic macros need OpenCL C 3.0";
      return language.OpenCLVersion < 300;
    case clang::diag::ext_typecheck_zero_array_size:
      diagnostic.severity = Severity::forbidden;
      break;
    case clang::diag::ext_token_used: {
      const clang::SourceManager& files = warning.getSourceManager();
      llvm::SmallString<32> buffer;
      const llvm::StringRef keyword = clang::Lexer::getSpelling(
          files.getSpellingLoc(warning.getLocation()), buffer, files, language);
      diagnostic.text = fmt::format("'{}' is a compiler's keyword, not OpenCL's", keyword.str());
      break;
    }
    case clang::diag::warn_unknown_attribute_ignored:
      // The specification has `endian`, though Clang does not.
      if (diagnostic.text.find("'endian'") != std::string::npos) break;
      [[fallthrough]];
    case clang::diag::warn_multichar_character_literal:
    case clang::diag::warn_format_invalid_conversion:
      diagnostic.severity = Severity::extension;
      break;
    default: break;
  }
  return true;
}

}  // namespace clstress::frontend
