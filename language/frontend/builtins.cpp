// The built-in functions of a dialect, from Clang's full header and its table of __builtin_*.
#include <clang/AST/Attr.h>
#include <clang/Basic/Builtins.h>

#include "language/frontend/frontend.hpp"
#include "language/frontend/type_table.hpp"

namespace clstress::frontend {

void list_builtins(clang::ASTContext& context, ParseReply& reply) {
  TypeTable types(context, reply.types);
  const auto add = [&](OverloadRecord overload, clang::QualType type) {
    const auto* prototype = type.isNull() ? nullptr : type->getAs<clang::FunctionProtoType>();
    if (prototype == nullptr || prototype->isVariadic()) return;
    overload.types.push_back(types.index_of(prototype->getReturnType()));
    for (const clang::QualType parameter : prototype->param_types()) {
      overload.types.push_back(types.index_of(parameter));
    }
    reply.overloads.push_back(std::move(overload));
  };

  for (const clang::Decl* declaration : context.getTranslationUnitDecl()->decls()) {
    if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration)) {
      const bool pure =
          function->hasAttr<clang::ConstAttr>() || function->hasAttr<clang::PureAttr>();
      add({function->getNameAsString(), false, pure}, function->getType());
    }
  }

  const clang::Builtin::Context& table = context.BuiltinInfo;
  for (unsigned id = 1; id < clang::Builtin::FirstTSBuiltin; ++id) {
    const std::string name(table.getName(id));
    const bool needs_library = table.isLibFunction(id) && !table.isConst(id);
    if (!name.starts_with("__builtin_") || context.Idents.get(name).getBuiltinID() != id ||
        table.hasCustomTypechecking(id) || needs_library) {
      continue;
    }
    auto error = clang::ASTContext::GE_None;
    add({name, true, table.isConst(id) || table.isPure(id)}, context.GetBuiltinType(id, error));
  }
}

}  // namespace clstress::frontend
