// Runs Clang over one request, and collects its diagnostics.
#include <clang/AST/ASTConsumer.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Format/Format.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Tooling/Tooling.h>

#include <optional>

#include "language/frontend/clang_versions.hpp"
#include "language/frontend/frontend.hpp"
#include "language/frontend/outliner.hpp"
#include "language/frontend/restrictions.hpp"

namespace clstress::frontend {
namespace {

class DiagnosticCollector : public clang::DiagnosticConsumer {
 public:
  explicit DiagnosticCollector(Diagnosis& diagnosis) : diagnosis_(diagnosis) {}

  void BeginSourceFile(const clang::LangOptions& language,
                       const clang::Preprocessor* /*preprocessor*/) override {
    language_ = &language;
  }

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& info) override {
    const unsigned id = info.getID();
    if (id == clang::diag::err_bracket_depth_exceeded) {
      give_up("brackets nest deeper than the limit of 256");
    }
    if (level < clang::DiagnosticsEngine::Warning || ++counts_[id] > most_diagnostics_of_a_kind) {
      return;
    }

    const bool is_error = level >= clang::DiagnosticsEngine::Error;
    llvm::SmallString<128> text;
    info.FormatDiagnostic(text);
    Diagnostic diagnostic{.severity = is_error ? Severity::error : Severity::warning,
                          .kind = warning_option_of(info).str(),
                          .text = text.str().str()};
    if (diagnostic.kind.empty()) {
      const bool is_syntax_error = is_error && id < clang::diag::DIAG_START_AST;
      diagnostic.kind = (is_syntax_error ? Diagnosis::syntax_prefix : "") + std::to_string(id);
    }
    if (!is_error && language_ != nullptr && !reclassify_warning(info, *language_, diagnostic)) {
      return;
    }
    if (info.hasSourceManager()) locate(diagnostic, info.getLocation(), info.getSourceManager());
    diagnosis_.diagnostics.push_back(std::move(diagnostic));
  }

 private:
  Diagnosis& diagnosis_;
  const clang::LangOptions* language_ = nullptr;  // Null until the options have been read.
  llvm::DenseMap<unsigned, std::size_t> counts_;
};

class RequestAction : public clang::ASTFrontendAction {
 public:
  RequestAction(const ParseRequest& request, ParseReply& reply)
      : request_(request), reply_(reply) {}

  bool usesPreprocessorOnly() const override { return request_.task == ParseTask::flatten; }

 private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& /*compiler*/,
                                                        llvm::StringRef /*file*/) override {
    return std::make_unique<clang::ASTConsumer>();
  }

  void ExecuteAction() override {
    clang::Preprocessor& preprocessor = getCompilerInstance().getPreprocessor();
    limit_expansion(preprocessor, request_.source.size());
    if (usesPreprocessorOnly()) {
      flatten(preprocessor, reply_.text);
      return;
    }
    clang::ASTContext& context = getCompilerInstance().getASTContext();
    if (request_.task == ParseTask::outline) {
      outliner_.emplace(preprocessor, request_.source.size(), reply_.outline);
      getCompilerInstance().getFrontendOpts().SkipFunctionBodies = true;
      ASTFrontendAction::ExecuteAction();
      outliner_->finish(context);
      return;
    }
    restrictions_.emplace(preprocessor, context, request_.dialect, reply_.diagnosis);
    ASTFrontendAction::ExecuteAction();
    if (request_.task == ParseTask::builtins) {
      list_builtins(context, reply_);
      return;
    }
    restrictions_->check_translation_unit();
    if (request_.task == ParseTask::parse) {
      index_nodes(context, request_.source, reply_);
      list_kernels(context, reply_);
    }
  }

  const ParseRequest& request_;
  ParseReply& reply_;
  std::optional<Restrictions> restrictions_;
  std::optional<Outliner> outliner_;
};

class RequestTool : public clang::tooling::FrontendActionFactory {
 public:
  RequestTool(const ParseRequest& request, ParseReply& reply)
      : action_(std::make_unique<RequestAction>(request, reply)) {}

  std::unique_ptr<clang::FrontendAction> create() override { return std::move(action_); }

 private:
  std::unique_ptr<clang::FrontendAction> action_;
};

std::string formatted_source(const std::string& source) {
  clang::format::FormatStyle style = clang::format::getLLVMStyle();
  style.ColumnLimit = 100;
  style.MaxEmptyLinesToKeep = 0;
  style.BreakStringLiterals = false;
  style.AllowShortIfStatementsOnASingleLine = clang::format::FormatStyle::SIS_WithoutElse;
  style.AllowShortLoopsOnASingleLine = true;
  const clang::tooling::Range whole(0, static_cast<unsigned>(source.size()));
  auto formatted =
      clang::tooling::applyAllReplacements(source, clang::format::reformat(style, source, whole));
  if (formatted) return *formatted;
  llvm::consumeError(formatted.takeError());
  return source;
}

}  // namespace

void locate(Diagnostic& diagnostic, clang::SourceLocation where,
            const clang::SourceManager& files) {
  if (where.isInvalid()) return;
  const clang::PresumedLoc presumed = files.getPresumedLoc(where);
  if (presumed.isInvalid()) return;
  diagnostic.line = presumed.getLine();
  const std::string_view name = llvm::sys::path::filename(presumed.getFilename());
  if (!name.ends_with(kernel_file_name)) diagnostic.file = name;
}

ParseReply answer(const ParseRequest& request) {
  ParseReply reply;
  if (request.task == ParseTask::format) {
    reply.text = formatted_source(request.source);
    return reply;
  }

  DiagnosticCollector collector(reply.diagnosis);
  RequestTool tool(request, reply);
  run_clang(request, tool, collector);
  return reply;
}

}  // namespace clstress::frontend
