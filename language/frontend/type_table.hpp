// Clang's types as the records of a reply, each once.
#pragma once

#include <clang/AST/ASTContext.h>

#include <utility>
#include <vector>

#include "language/wire.hpp"

namespace clstress::frontend {

// Whether C could declare and name this struct, union or enum.
bool is_c_tag(const clang::TagDecl& tag);

class TypeTable {
 public:
  TypeTable(clang::ASTContext& context, std::vector<TypeRecord>& records);

  std::int32_t index_of(clang::QualType type);
  Type describe(clang::QualType type) { return records_[index_of(type)].type; }

  // The records of structs, unions and enums, with their definitions.
  const std::vector<std::pair<std::int32_t, const clang::Decl*>>& tags() const { return tags_; }

 private:
  void describe_shape(clang::QualType type, TypeRecord& record);
  void describe_builtin(const clang::BuiltinType& builtin, Type& type) const;

  clang::ASTContext& context_;
  std::vector<TypeRecord>& records_;
  llvm::DenseMap<void*, std::int32_t> indices_;
  std::vector<std::pair<std::int32_t, const clang::Decl*>> tags_;
};

}  // namespace clstress::frontend
