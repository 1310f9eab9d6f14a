// The signatures of a program's kernels.
#include <clang/AST/Attr.h>
#include <clang/AST/RecordLayout.h>

#include "language/frontend/clang_versions.hpp"
#include "language/frontend/frontend.hpp"
#include "language/frontend/kernel_definitions.hpp"
#include "language/frontend/type_table.hpp"
#include "language/frontend/walk.hpp"

namespace clstress::frontend {
namespace {

constexpr std::size_t most_fields = 1024;

void list_fields(clang::ASTContext& context, TypeTable& types, clang::QualType type,
                 std::uint32_t offset, std::vector<ScalarField>& fields) {
  const Type described = types.describe(type);
  if (described.bytes == 0 || fields.size() >= most_fields) return;
  const auto repeat = [&](clang::QualType element) {
    const std::uint32_t stride = types.describe(element).bytes;
    for (std::uint32_t i = 0; i < described.count && i < most_fields; ++i) {
      list_fields(context, types, element, offset + i * stride, fields);
    }
  };
  if (described.kind == TypeKind::vector) {
    repeat(type->castAs<clang::VectorType>()->getElementType());
  } else if (described.kind == TypeKind::array) {
    repeat(context.getAsArrayType(type)->getElementType());
  } else if (described.kind == TypeKind::atomic) {
    list_fields(context, types, type->castAs<clang::AtomicType>()->getValueType(), offset, fields);
  } else if (type->isRecordType()) {
    if (const clang::CXXRecordDecl* derived = type->getAsCXXRecordDecl()) {
      for (const clang::CXXBaseSpecifier& base : derived->bases()) {
        if (base.isVirtual()) continue;
        const auto start = context.getASTRecordLayout(derived).getBaseClassOffset(
            base.getType()->getAsCXXRecordDecl());
        list_fields(context, types, base.getType(), offset + start.getQuantity(), fields);
      }
    }
    for (const clang::FieldDecl* field : type->getAsRecordDecl()->fields()) {
      const auto start = static_cast<std::uint32_t>(context.getFieldOffset(field) / 8);
      list_fields(context, types, field->getType(), offset + start, fields);
      if (type->isUnionType()) break;
    }
  } else if (type->isArithmeticType() || type->isEnumeralType()) {
    fields.push_back({offset, described.bytes,
                      type->isFloatingType()                     ? ScalarKind::floating
                      : type->isSignedIntegerOrEnumerationType() ? ScalarKind::signed_integer
                                                                 : ScalarKind::unsigned_integer});
  }
}

// Reading an integer image as floats, or the reverse, is undefined, so the host must know which.
void find_channel(const clang::FunctionDecl& function, const clang::ParmVarDecl* image,
                  llvm::DenseSet<const clang::Decl*>& followed, ScalarKind& channel) {
  if (!followed.insert(image).second) return;
  walk(function.getBody(), [&](const clang::Stmt& statement) {
    const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement);
    const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
    for (unsigned i = 0; callee != nullptr && i < call->getNumArgs(); ++i) {
      const auto* passed =
          llvm::dyn_cast<clang::DeclRefExpr>(call->getArg(i)->IgnoreParenImpCasts());
      if (passed == nullptr || passed->getDecl() != image) continue;
      const std::string name = callee->getNameAsString();
      const clang::FunctionDecl* helper = callee->getDefinition();
      if (helper != nullptr && i < helper->getNumParams()) {
        find_channel(*helper, helper->getParamDecl(i), followed, channel);
      } else if (name.ends_with("_imageui")) {
        channel = ScalarKind::unsigned_integer;
      } else if (name.ends_with("_imagei")) {
        channel = ScalarKind::signed_integer;
      }
    }
  });
}

KernelArgument describe_argument(clang::ASTContext& context, TypeTable& types,
                                 const clang::FunctionDecl& kernel,
                                 const clang::ParmVarDecl& parameter) {
  clang::QualType carried = parameter.getType();
  const Type type = types.describe(carried);
  KernelArgument argument{.name = parameter.getNameAsString(), .access = type.access};
  if (type.kind == TypeKind::pointer || type.kind == TypeKind::reference) {
    carried = carried->getPointeeType();
    const Space space = types.describe(carried).space;
    argument.kind = space == Space::local      ? ArgumentKind::local
                    : space == Space::constant ? ArgumentKind::constant
                                               : ArgumentKind::global;
  } else if (type.kind == TypeKind::pipe) {
    carried = carried->castAs<clang::PipeType>()->getElementType();
    argument.kind = ArgumentKind::pipe;
  } else if (type.kind == TypeKind::image) {
    llvm::DenseSet<const clang::Decl*> followed;
    find_channel(kernel, &parameter, followed, argument.channel);
    argument.kind = ArgumentKind::image;
  } else if (type.kind == TypeKind::sampler) {
    argument.kind = ArgumentKind::sampler;
  } else if (carried->isQueueT()) {
    argument.kind = ArgumentKind::queue;
  }
  argument.type = types.describe(carried).name;
  argument.bytes = types.describe(carried).bytes;
  list_fields(context, types, carried, 0, argument.fields);
  return argument;
}

}  // namespace

void list_kernels(clang::ASTContext& context, ParseReply& reply) {
  std::vector<TypeRecord> records;
  TypeTable types(context, records);
  for (const clang::FunctionDecl* function :
       kernel_definitions(*context.getTranslationUnitDecl())) {
    KernelSignature& kernel = reply.kernels.emplace_back();
    kernel.name = function->getNameAsString();
    for (const clang::ParmVarDecl* parameter : function->parameters()) {
      kernel.arguments.push_back(describe_argument(context, types, *function, *parameter));
    }
    if (const auto* size = function->getAttr<clang::ReqdWorkGroupSizeAttr>()) {
      kernel.required_group = dimensions_of(*size, context);
    }
  }
}

}  // namespace clstress::frontend
