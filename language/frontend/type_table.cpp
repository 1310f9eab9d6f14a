#include "language/frontend/type_table.hpp"

#include <clang/AST/DeclCXX.h>

#include "language/numeric.hpp"

namespace clstress::frontend {
namespace {

Space space_of(clang::QualType type) {
  switch (type.getAddressSpace()) {
    case clang::LangAS::opencl_global: return Space::global;
    case clang::LangAS::opencl_constant: return Space::constant;
    case clang::LangAS::opencl_local: return Space::local;
    case clang::LangAS::opencl_generic: return Space::generic;
    default: return Space::private_;
  }
}

bool has_size(clang::QualType type) {
  if (type->isDependentType() || type->containsErrors() || type->isPlaceholderType() ||
      type->isFunctionType() || type->isIncompleteType() || type->isUndeducedType() ||
      !type->isConstantSizeType()) {
    return false;
  }
  const clang::TagDecl* tag = type->getBaseElementTypeUnsafe()->getAsTagDecl();
  return tag == nullptr || !tag->isInvalidDecl();
}

std::string tag_name(const clang::TagDecl& tag) {
  if (tag.getIdentifier() != nullptr) return (tag.getKindName() + " " + tag.getName()).str();
  const clang::TypedefNameDecl* alias = tag.getTypedefNameForAnonDecl();
  return alias != nullptr ? alias->getNameAsString() : "";
}

}  // namespace

bool is_c_tag(const clang::TagDecl& tag) {
  if (!tag.getASTContext().getLangOpts().CPlusPlus) return true;
  const clang::DeclContext* scope = tag.getDeclContext()->getRedeclContext();
  if (tag.isDependentType() || scope->isNamespace() ||
      (scope->isRecord() && tag.hasNameForLinkage())) {
    return false;
  }
  if (const auto* enumeration = llvm::dyn_cast<clang::EnumDecl>(&tag))
    return !enumeration->isScoped();
  const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(&tag);
  return record == nullptr || (record->isCLike() && !record->isLambda() &&
                               (!record->hasDefinition() || record->getNumBases() == 0));
}

TypeTable::TypeTable(clang::ASTContext& context, std::vector<TypeRecord>& records)
    : context_(context), records_(records) {
  records_.resize(1);
}

std::int32_t TypeTable::index_of(clang::QualType type) {
  if (type.isNull()) return 0;
  type = type.getCanonicalType();
  if (const auto known = indices_.find(type.getAsOpaquePtr()); known != indices_.end()) {
    return known->second;
  }
  TypeRecord record{.type = {.space = space_of(type),
                             .is_const = type.isConstQualified(),
                             .is_volatile = type.isVolatileQualified(),
                             .is_restrict = type.isRestrictQualified()}};
  if (has_size(type)) {
    record.type.bytes = static_cast<std::uint32_t>(context_.getTypeSizeInChars(type).getQuantity());
  }
  describe_shape(type, record);

  const auto index = static_cast<std::int32_t>(records_.size());
  records_.push_back(std::move(record));
  if (const clang::TagDecl* tag = type->getAsTagDecl()) tags_.emplace_back(index, tag);
  return indices_[type.getAsOpaquePtr()] = index;
}

void TypeTable::describe_shape(clang::QualType type, TypeRecord& record) {
  Type& described = record.type;
  const auto made_of = [&](TypeKind kind, clang::QualType element) {
    described.kind = kind;
    record.element = index_of(element);
    return records_[record.element].type.name;
  };
  if (type->isDependentType()) return;
  if (const auto* builtin = type->getAs<clang::BuiltinType>()) {
    describe_builtin(*builtin, described);
  } else if (const auto* vector = type->getAs<clang::ExtVectorType>()) {
    described.count = vector->getNumElements();
    const std::string name =
        made_of(TypeKind::vector, vector->getElementType()) + std::to_string(described.count);
    described.name = name;
    if (!numeric_of(name)) described = {.bytes = described.bytes};
  } else if (type->isPointerType()) {
    made_of(TypeKind::pointer, type->getPointeeType());
  } else if (type->isReferenceType()) {
    made_of(TypeKind::reference, type->getPointeeType());
  } else if (const auto* array = context_.getAsConstantArrayType(type)) {
    made_of(TypeKind::array, array->getElementType());
    described.count = static_cast<std::uint32_t>(array->getLimitedSize());
  } else if (const clang::TagDecl* tag = type->getAsTagDecl(); tag != nullptr && !is_c_tag(*tag)) {
    described.kind = tag->isEnum() ? TypeKind::other : TypeKind::class_;
  } else if (tag != nullptr) {
    described.kind = tag->isEnum()    ? TypeKind::enumeration
                     : tag->isUnion() ? TypeKind::union_
                                      : TypeKind::structure;
    described.name = tag_name(*tag);
  } else if (const auto* atomic = type->getAs<clang::AtomicType>()) {
    described.name = "atomic_" + made_of(TypeKind::atomic, atomic->getValueType());
  } else if (const auto* pipe = type->getAs<clang::PipeType>()) {
    made_of(TypeKind::pipe, pipe->getElementType());
    described.access = pipe->isReadOnly() ? "read_only" : "write_only";
  } else if (type->isBlockPointerType()) {
    described.kind = TypeKind::block;
  }
}

void TypeTable::describe_builtin(const clang::BuiltinType& builtin, Type& type) const {
  const std::string printed = builtin.getName(context_.getPrintingPolicy()).str();
  if (builtin.isVoidType() || builtin.isBooleanType()) {
    type.kind = builtin.isVoidType() ? TypeKind::void_ : TypeKind::boolean;
    type.name = builtin.isVoidType() ? "void" : "bool";
  } else if (builtin.isInteger() || builtin.isFloatingPoint()) {
    const ScalarKind kind = builtin.isFloatingPoint()   ? ScalarKind::floating
                            : builtin.isSignedInteger() ? ScalarKind::signed_integer
                                                        : ScalarKind::unsigned_integer;
    // What OpenCL has no name for, such as `long long`, stays `other`.
    type.name = Numeric{kind, type.bytes * 8}.name();
    if (!type.name.empty())
      type.kind = builtin.isInteger() ? TypeKind::integer : TypeKind::floating;
    type.is_signed = builtin.isSignedInteger();
  } else if (builtin.isImageType()) {
    const std::size_t blank = printed.find(' ');  // "__read_only image2d_t"
    type.kind = TypeKind::image;
    type.access = printed.substr(2, blank - 2);
    type.name = printed.substr(blank + 1);
  } else if (builtin.isOpenCLSpecificType()) {
    if (builtin.isSamplerT()) type.kind = TypeKind::sampler;
    type.name = printed;
  }
}

}  // namespace clstress::frontend
