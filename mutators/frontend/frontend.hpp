// The parser helper: the only code that sees Clang.
#pragma once

#include <string>
#include <vector>

#include "mutators/syntax/wire.hpp"

namespace clang {
class ASTContext;
class SourceLocation;
class SourceManager;
}  // namespace clang

namespace clstress::frontend {

ParseReply answer(const ParseRequest& request);

// Sends the reply that names a limit, and ends the helper: Clang cannot be unwound.
[[noreturn]] void give_up(const std::string& cause);

void locate(Diagnostic& diagnostic, clang::SourceLocation where, const clang::SourceManager& files);

// The parts of a reply that come from the syntax tree.
void index_nodes(clang::ASTContext& context, std::string_view source, ParseReply& reply);
void list_kernels(clang::ASTContext& context, ParseReply& reply);
void list_builtins(clang::ASTContext& context, ParseReply& reply);
void check_restrictions(clang::ASTContext& context, const Dialect& dialect, ParseReply& reply);

}  // namespace clstress::frontend
