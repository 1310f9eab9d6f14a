// Sets Clang to a dialect and runs it over one request.
#include <clang/AST/ASTConsumer.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/OpenCLOptions.h>
#include <clang/Format/Format.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <fmt/core.h>

#include "core/embedded.hpp"
#include "mutators/frontend/frontend.hpp"

namespace clstress::embedded {
std::span<const EmbeddedFile> opencl_headers();
}

namespace clstress::frontend {
namespace {

constexpr const char* header_folder = "/clstress/include";

std::string kernel_path(const ParseRequest& request) {
  return (request.folder.empty() ? "/clstress" : request.folder) + "/<kernel>.cl";
}

void add_extensions(const ParseRequest& request, std::vector<std::string>& arguments) {
  static const clang::OpenCLOptions known;
  Dialect dialect = request.dialect;
  // Clang insists that these extensions and their 3.0 features come together.
  for (const std::string twin : {"fp64", "3d_image_writes"}) {
    if (dialect.has("cl_khr_" + twin) || dialect.has("__opencl_c_" + twin)) {
      dialect.extensions.insert(dialect.extensions.end(), {"cl_khr_" + twin, "__opencl_c_" + twin});
    }
  }
  const bool has_features = request.options.back() >= "-cl-std=CL3.0";
  std::string enabled = "-cl-ext=-all";
  for (const std::string& extension : dialect.extensions) {
    if (known.isKnown(extension)) {
      enabled += ",+" + extension;
    } else if (has_features || !extension.starts_with("__")) {
      arguments.push_back("-D" + extension);
    }
  }
  arguments.push_back(enabled);
  if (dialect.has("__opencl_c_images")) arguments.emplace_back("-D__IMAGE_SUPPORT__");
  if (!dialect.versions.empty()) {
    arguments.push_back(fmt::format("-D__OPENCL_VERSION__={}", dialect.versions.back()));
  }
}

std::vector<std::string> compiler_arguments(const ParseRequest& request) {
  // Under __SPIR__ Clang's header claims every extension, whatever the target has.
  std::vector<std::string> arguments{"clang", "-cc1", "-xcl", "-U__SPIR__", "-pedantic", "-triple"};
  arguments.emplace_back(request.dialect.address_bits == 32 ? "spir" : "spir64");
  arguments.insert(arguments.end(), {"-nostdsysteminc", "-nobuiltininc", "-internal-isystem",
                                     header_folder, "-fno-spell-checking", "-ferror-limit", "50"});
  // Pedantry about C that every OpenCL compiler and programmer ignores.
  for (const char* warning : {"newline-eof", "strict-prototypes", "extra-semi", "format-pedantic",
                              "empty-translation-unit", "overlength-strings", "gnu-line-marker"}) {
    arguments.push_back(std::string("-Wno-") + warning);
  }
  // Without the header, flattening leaves the language's own macros as they are.
  if (request.task != ParseTask::flatten) arguments.emplace_back("-finclude-default-header");
  if (request.task != ParseTask::builtins) arguments.emplace_back("-fdeclare-opencl-builtins");
  add_extensions(request, arguments);
  arguments.insert(arguments.end(), request.options.begin(), request.options.end());
  arguments.push_back(kernel_path(request));
  return arguments;
}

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
    const std::size_t limit = most_expanded_tokens(request_.source.size());
    preprocessor.setPreprocessToken(true);
    preprocessor.setTokenWatcher([limit, count = std::size_t{0}](const clang::Token&) mutable {
      if (++count > limit) give_up(fmt::format("macros expand past the limit of {} tokens", limit));
    });

    if (usesPreprocessorOnly()) {
      clang::PreprocessorOutputOptions output;
      output.ShowCPP = 1;
      output.ShowLineMarkers = 0;
      llvm::raw_string_ostream stream(reply_.text);
      clang::DoPrintPreprocessedInput(preprocessor, &stream, output);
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

  const auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  const auto overlay =
      llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::getRealFileSystem());
  overlay->pushOverlay(memory);
  memory->addFile(kernel_path(request), 0, llvm::MemoryBuffer::getMemBuffer(request.source));
  for (const EmbeddedFile& header : embedded::opencl_headers()) {
    memory->addFile(fmt::format("{}/{}", header_folder, header.name), 0,
                    llvm::MemoryBuffer::getMemBuffer(header.bytes));
  }
  const auto files =
      llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), overlay);

  DiagnosticCollector collector(reply.diagnosis);
  clang::tooling::ToolInvocation invocation(
      compiler_arguments(request), std::make_unique<RequestAction>(request, reply), files.get());
  invocation.setDiagnosticConsumer(&collector);
  invocation.run();
  return reply;
}

}  // namespace clstress::frontend
