// Turns Clang's tree into the node records of a reply. Its members are defined in index_*.cpp, by
// what they index.
#pragma once

#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>

#include "language/frontend/source_map.hpp"
#include "language/frontend/type_table.hpp"

namespace clstress::frontend {

// index_cxx.cpp
bool is_cxx_type(clang::QualType type);
bool is_cxx_function(const clang::FunctionDecl& function);
// The template that it was instantiated from, or itself.
const clang::Decl* as_written(const clang::Decl* declaration);
// The operand of a copy, conversion or temporary that has no text; null for any other expression.
const clang::Expr* inside_implicit_cxx(const clang::Expr& expression);

class Indexer {
 public:
  Indexer(clang::ASTContext& context, std::string_view source, ParseReply& reply);

  void index_unit();

 private:
  using Index = std::int32_t;

  // Nodes opened before the matching close() become children of this one.
  Index open(Kind kind, clang::SourceRange tokens);
  void close(Index index);
  Node& node(Index index) { return records_[index].node; }
  // Sets one of the node's inner ranges, without which it cannot be edited.
  void require(Index index, Range Node::* part, std::optional<Range> range);
  void end_at_semicolon(Index index, bool adjacent);
  void refer(Index index, const clang::Decl* target);

  void index_members(const clang::DeclContext& scope);
  void index_group(llvm::ArrayRef<const clang::Decl*> group, clang::SourceRange statement = {});
  void index_declared(const clang::Decl& declaration);
  Index open_declared(Kind kind, const clang::NamedDecl& declaration, clang::QualType type);
  void index_function(const clang::FunctionDecl& function);
  void index_parameters(llvm::ArrayRef<clang::ParmVarDecl*> parameters, std::optional<Range> list);
  void index_tag(const clang::TagDecl& tag);

  void index_statement(const clang::Stmt* statement);
  void index_statement_parts(Index index, const clang::Stmt& statement);

  void index_expression(const clang::Expr* written, bool is_read = false);
  void index_constant(const clang::Expr* written);
  void index_expression_parts(Index index, const clang::Expr& expression);
  void index_call(Index index, const clang::CallExpr& call);
  void index_cast(Index index, const clang::CStyleCastExpr& cast);
  void index_list(Index index, const clang::InitListExpr& list);
  void set_name(Index index, llvm::StringRef name, clang::SourceRange tokens);

  // For code that no statement can be put before, or that must stay a constant expression.
  void mark_descendants_as_cxx(Index index);
  // Each is false, and does nothing, for what C has too.
  bool index_cxx_declaration(const clang::Decl& declaration);
  bool index_cxx_statement(const clang::Stmt& statement);
  bool index_cxx_expression(Index index, const clang::Expr& expression);

  clang::ASTContext& context_;
  std::string_view source_;
  SourceMap map_;
  ParseReply& reply_;
  std::vector<NodeRecord>& records_;
  TypeTable types_;
  std::vector<Index> open_;
  std::vector<bool> located_;  // Whether each node has a range, editable or not.
  bool needs_constant_ = false;
  llvm::DenseMap<const clang::Decl*, Index> declared_;  // By canonical declaration.
  std::vector<std::pair<Index, const clang::Decl*>> references_;
};

}  // namespace clstress::frontend
