// Pointers to members of packed structs. Clang's own warning ignores arrays, and does not tell a
// member that is misaligned from one that only may be.
#include <clang/AST/Attr.h>
#include <llvm/Support/MathExtras.h>

#include "language/frontend/clang_versions.hpp"
#include "language/frontend/restrictions.hpp"

namespace clstress::frontend {
namespace {

// An object's address is `offset` bytes past a multiple of `alignment`.
struct Placement {
  std::uint64_t offset = 0;
  std::uint64_t alignment = 1ULL << 32;
  const clang::FieldDecl* packed_member = nullptr;  // The innermost that holds the object.
};

std::uint64_t size_in_bytes(clang::QualType type, const clang::ASTContext& context) {
  return type->isIncompleteType() ? 0 : context.getTypeSize(type) / 8;
}

// A buffer is aligned for every type, so only the size of its elements limits their alignment.
std::uint64_t pointee_alignment(const clang::Expr& pointer, const clang::ASTContext& context) {
  const clang::QualType pointee = pointer.getType()->getPointeeType();
  const auto* reference = llvm::dyn_cast<clang::DeclRefExpr>(pointer.IgnoreParenImpCasts());
  const auto* function =
      reference != nullptr && llvm::isa<clang::ParmVarDecl>(reference->getDecl())
          ? llvm::dyn_cast<clang::FunctionDecl>(reference->getDecl()->getDeclContext())
          : nullptr;
  return function != nullptr && is_kernel(*function) ? size_in_bytes(pointee, context)
                                                     : context.getTypeAlignIfKnown(pointee) / 8;
}

Placement placement_of(const clang::Expr* object, const clang::ASTContext& context) {
  Placement placement;
  const auto limit = [&](std::uint64_t multiple) {
    placement.alignment = llvm::MinAlign(placement.alignment, multiple);
    return placement;
  };
  for (;;) {
    object = object->IgnoreParens();
    if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(object)) {
      const auto* field = llvm::dyn_cast<clang::FieldDecl>(member->getMemberDecl());
      if (field == nullptr || field->getParent()->isInvalidDecl()) return {};
      placement.offset += context.getFieldOffset(field) / 8;
      if (placement.packed_member == nullptr &&
          (field->hasAttr<clang::PackedAttr>() ||
           field->getParent()->hasAttr<clang::PackedAttr>())) {
        placement.packed_member = field;
      }
      if (member->isArrow()) return limit(pointee_alignment(*member->getBase(), context));
      object = member->getBase();
    } else if (const auto* element = llvm::dyn_cast<clang::ArraySubscriptExpr>(object)) {
      const std::uint64_t stride = size_in_bytes(element->getType(), context);
      const clang::Expr* base = element->getBase()->IgnoreParenImpCasts();
      if (base->getType()->isPointerType()) return limit(pointee_alignment(*base, context));
      if (const auto index = element->getIdx()->getIntegerConstantExpr(context)) {
        placement.offset += index->getLimitedValue() * stride;
      } else {
        limit(stride);
      }
      object = base;
    } else if (const auto* reference = llvm::dyn_cast<clang::DeclRefExpr>(object)) {
      return limit(context.getDeclAlign(reference->getDecl()).getQuantity());
    } else if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(object);
               unary != nullptr && unary->getOpcode() == clang::UO_Deref) {
      return limit(pointee_alignment(*unary->getSubExpr(), context));
    } else {
      return limit(context.getTypeAlignIfKnown(object->getType()) / 8);
    }
  }
}

// The type that the pointer has after the casts that enclose it. Null if it is not used as a
// pointer: an array under a subscript, the operand of sizeof, or a conversion to an integer.
clang::QualType pointee_as_used(const clang::Expr& pointer, Ancestors ancestors) {
  const clang::Stmt* user = user_of(ancestors);
  if (llvm::isa<clang::CastExpr>(pointer) &&
      llvm::isa_and_nonnull<clang::ArraySubscriptExpr>(user)) {
    return {};
  }
  if (llvm::any_of(ancestors, llvm::IsaPred<clang::UnaryExprOrTypeTraitExpr>)) return {};
  clang::QualType type = pointer.getType();
  for (const clang::Stmt* outer : llvm::reverse(ancestors)) {
    if (!llvm::isa<clang::ParenExpr, clang::CastExpr>(outer)) break;
    type = llvm::cast<clang::Expr>(outer)->getType();
  }
  return type->getPointeeType();
}

}  // namespace

void Restrictions::check_address(const clang::Expr& pointer, const clang::Expr& object,
                                 Ancestors ancestors) {
  if (!llvm::isa<clang::MemberExpr, clang::ArraySubscriptExpr>(object.IgnoreParens())) return;
  const Placement placement = placement_of(&object, context_);
  if (placement.packed_member == nullptr) return;
  const clang::QualType pointee = pointee_as_used(pointer, ancestors);
  if (pointee.isNull() || pointee->isIncompleteType()) return;

  const std::uint64_t needed = context_.getTypeAlign(pointee) / 8;
  const std::string name = placement.packed_member->getNameAsString();
  if (placement.offset % needed != 0) {
    report(Severity::forbidden, "misaligned-pointer", pointer.getExprLoc(),
           fmt::format("the pointer to packed member '{}' is not aligned to {} bytes, as its type "
                       "requires",
                       name, needed));
  } else if (placement.alignment < needed) {
    report(Severity::extension, "unproven-alignment", pointer.getExprLoc(),
           fmt::format("the pointer to packed member '{}' need not be aligned to {} bytes, as its "
                       "type requires",
                       name, needed));
  }
}

}  // namespace clstress::frontend
