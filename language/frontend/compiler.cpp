// Runs Clang over one request, and collects what it says.
#include <clang/AST/ASTConsumer.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Format/Format.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Tooling/Tooling.h>

#include "language/frontend/frontend.hpp"

namespace clstress::frontend {
namespace {

class DiagnosticCollector : public clang::DiagnosticConsumer {
 public:
  explicit DiagnosticCollector(Diagnosis& diagnosis) : diagnosis_(diagnosis) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& info) override {
    constexpr std::size_t most_of_a_kind = 20;
    const unsigned id = info.getID();
    if (id == clang::diag::err_bracket_depth_exceeded) {
      give_up("brackets nest deeper than the limit of 256");
    }
    if (level < clang::DiagnosticsEngine::Warning || ++counts_[id] > most_of_a_kind) return;

    Diagnostic diagnostic{.severity = Severity::warning};
    if (level >= clang::DiagnosticsEngine::Error) {
      diagnostic.severity = Severity::error;
    } else if (id == clang::diag::ext_typecheck_zero_array_size) {
      diagnostic.severity = Severity::forbidden;
    } else if (clang::DiagnosticIDs::isBuiltinExtensionDiag(id)) {
      diagnostic.severity = Severity::extension;
    }
    diagnostic.kind = clang::DiagnosticIDs::getWarningOptionForDiag(id).str();
    if (diagnostic.kind.empty()) diagnostic.kind = std::to_string(id);
    llvm::SmallString<128> text;
    info.FormatDiagnostic(text);
    diagnostic.text = text.str();
    if (info.hasSourceManager()) locate(diagnostic, info.getLocation(), info.getSourceManager());
    diagnosis_.diagnostics.push_back(std::move(diagnostic));
  }

 private:
  Diagnosis& diagnosis_;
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
    ASTFrontendAction::ExecuteAction();
    clang::ASTContext& context = getCompilerInstance().getASTContext();
    if (request_.task == ParseTask::builtins) {
      list_builtins(context, reply_);
      return;
    }
    check_restrictions(context, request_.dialect, reply_);
    if (request_.task == ParseTask::parse) {
      index_nodes(context, request_.source, reply_);
      list_kernels(context, reply_);
    }
  }

  const ParseRequest& request_;
  ParseReply& reply_;
};

class RequestTool : public clang::tooling::FrontendActionFactory {
 public:
  RequestTool(const ParseRequest& request, ParseReply& reply)
      : action_(std::make_unique<RequestAction>(request, reply)) {}

  std::unique_ptr<clang::FrontendAction> create() override { return std::move(action_); }

 private:
  std::unique_ptr<clang::FrontendAction> action_;
};

std::string laid_out(const std::string& source) {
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
  where = files.getExpansionLoc(where);
  diagnostic.line = files.getExpansionLineNumber(where);
  if (!files.isWrittenInMainFile(where)) {
    diagnostic.file = llvm::sys::path::filename(files.getBufferName(where)).str();
  }
}

ParseReply answer(const ParseRequest& request) {
  ParseReply reply;
  if (request.task == ParseTask::format) {
    reply.text = laid_out(request.source);
    return reply;
  }

  DiagnosticCollector collector(reply.diagnosis);
  RequestTool tool(request, reply);
  run_clang(request, tool, collector);
  return reply;
}

}  // namespace clstress::frontend
