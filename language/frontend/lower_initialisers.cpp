// Initialisers. An aggregate is zeroed, and then each part that the list gives is stored.
#include "language/frontend/lowering.hpp"

namespace clstress::frontend {

void FunctionLowering::list_parts(clang::QualType type, std::uint64_t offset,
                                  const clang::Expr* initialiser, std::vector<Part>& parts) {
  if (initialiser == nullptr || llvm::isa<clang::ImplicitValueInitExpr>(initialiser)) return;
  const auto* list = llvm::dyn_cast<clang::InitListExpr>(initialiser->IgnoreParens());
  if (list == nullptr || !is_aggregate(type)) {
    parts.push_back({type, offset, initialiser});
  } else if (list->isStringLiteralInit() || list->isTransparent()) {
    list_parts(type, offset, list->getInit(0), parts);
  } else if (const auto* array = context_.getAsArrayType(type)) {
    const clang::QualType element = array->getElementType();
    for (unsigned i = 0; i < list->getNumInits(); ++i) {
      list_parts(element, offset + i * owner_.size_of(element), list->getInit(i), parts);
    }
  } else if (const clang::FieldDecl* chosen = list->getInitializedFieldInUnion()) {
    parts.push_back({type, offset, nullptr, owner_.size_of(chosen->getType())});
    if (list->getNumInits() != 0) list_parts(chosen->getType(), offset, list->getInit(0), parts);
  } else {
    unsigned next = 0;
    for (const clang::FieldDecl* field : type->getAsRecordDecl()->fields()) {
      if (next == list->getNumInits()) break;
      list_parts(field->getType(), offset + context_.getFieldOffset(field) / 8,
                 list->getInit(next++), parts);
    }
  }
}

void FunctionLowering::store_characters(const Place& target, const clang::StringLiteral& literal) {
  const clang::QualType character = context_.getBaseElementType(target.type);
  const ir::Type type = owner_.type_of(character);
  for (std::uint64_t i = 0; i < owner_.size_of(target.type) / type.bytes; ++i) {
    const std::size_t kept = live_temporaries_.size();
    const Register unit = constant(type, i < literal.getLength() ? literal.getCodeUnit(i) : 0);
    emit({.op = Op::store, .type = type, .a = target.at, .b = unit, .c = 1, .n = i * type.bytes});
    release_temporaries(kept);
  }
}

void FunctionLowering::initialise(const Place& target, const clang::Expr* initialiser) {
  if (is_cxx_ && initialise_object(target, initialiser)) return;
  const clang::Expr* bare = initialiser->IgnoreParens();
  if (const auto* evaluated = llvm::dyn_cast<clang::ConstantExpr>(bare)) {
    bare = evaluated->getSubExpr();
  }
  if (const auto* string = llvm::dyn_cast<clang::StringLiteral>(bare);
      string != nullptr && target.type->isArrayType()) {
    store_characters(target, *string);
    return;
  }
  if (!is_aggregate(target.type) || !llvm::isa<clang::InitListExpr>(bare)) {
    store(target, value(initialiser));
    return;
  }

  emit({.op = Op::zero, .a = target.at, .c = 1, .n = owner_.layout_of(target.type, true)});
  std::vector<Part> parts;
  list_parts(target.type, 0, bare, parts);
  std::vector<const clang::Expr*> operands;
  for (const Part& part : parts) operands.push_back(part.initialiser);
  unordered(operands, [&](std::size_t i) {
    const std::size_t kept = live_temporaries_.size();
    Place own = part_of(target, parts[i].type, parts[i].offset);
    own.may_alias = true;
    if (parts[i].initialiser != nullptr) {
      initialise(own, parts[i].initialiser);
    } else {
      emit({.op = Op::zero, .a = own.at, .c = 1, .n = owner_.layout_of(own.type, false)});
      emit({.op = Op::clobber,
            .a = own.at,
            .b = static_cast<std::uint32_t>(parts[i].member_bytes),
            .n = owner_.size_of(own.type)});
    }
    release_temporaries(kept);
  });
}

}  // namespace clstress::frontend
