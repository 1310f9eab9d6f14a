// The variables that C++ has the compiler evaluate. Their initialisers may recurse and may read
// each other, so they get Clang's values.
#include <llvm/ADT/Sequence.h>

#include "language/frontend/lowering.hpp"
#include "language/frontend/walk.hpp"

namespace clstress::frontend {
namespace {

bool is_made_of_numbers(const clang::APValue& value) {
  const auto all = [](unsigned count, const auto& part) {
    return llvm::all_of(llvm::seq(count), [&](unsigned i) { return is_made_of_numbers(part(i)); });
  };
  switch (value.getKind()) {
    case clang::APValue::None:
    case clang::APValue::Indeterminate:
    case clang::APValue::Int:
    case clang::APValue::Vector: return true;
    case clang::APValue::Float: return value.getFloat().bitcastToAPInt().getBitWidth() <= 64;
    case clang::APValue::Array:
      return all(value.getArrayInitializedElts(),
                 [&](unsigned i) -> auto& { return value.getArrayInitializedElt(i); }) &&
             (!value.hasArrayFiller() || is_made_of_numbers(value.getArrayFiller()));
    case clang::APValue::Struct:
      return all(value.getStructNumBases(),
                 [&](unsigned i) -> auto& { return value.getStructBase(i); }) &&
             all(value.getStructNumFields(),
                 [&](unsigned i) -> auto& { return value.getStructField(i); });
    default: return false;
  }
}

}  // namespace

bool depends_on_device(const clang::Expr* expression) {
  bool depends = false;
  walk(expression, [&](const clang::Stmt& part) {
    const auto* size = llvm::dyn_cast<clang::UnaryExprOrTypeTraitExpr>(&part);
    depends = depends || (size != nullptr && has_open_size(size->getTypeOfArgument()));
  });
  return depends;
}

bool FunctionLowering::store_known_value(const Place& target, const clang::VarDecl& variable) {
  const clang::VarDecl* initialised = nullptr;
  const clang::Expr* initialiser = variable.getAnyInitializer(initialised);
  if (initialiser == nullptr || target.type->isSamplerT() || depends_on_device(initialiser)) {
    return false;
  }
  const clang::APValue* known = initialised->evaluateValue();
  if (known == nullptr || !is_made_of_numbers(*known)) return false;
  store_numbers(target, *known);
  return true;
}

ir::Register FunctionLowering::number(ir::Type type, const clang::APValue& known) {
  if (known.isInt()) return constant(type, known.getInt().extOrTrunc(64).getZExtValue());
  if (!known.isFloat()) return compute({.op = Op::any, .type = type});
  if (known.getFloat().isNaN()) return compute({.op = Op::nan, .type = type});
  return constant(type, known.getFloat().bitcastToAPInt().getZExtValue());
}

void FunctionLowering::store_numbers(const Place& target, const clang::APValue& known) {
  const std::size_t kept = live_temporaries_.size();
  const ir::Type type = owner_.type_of(target.type);
  if (known.isInt() || known.isFloat()) {
    store(target, number(type, known));
  } else if (known.isVector()) {
    const Register lanes = temporary(type);
    for (unsigned i = 0; i < type.lanes; ++i) {
      const Register lane = number(type.lane(), known.getVectorElt(i));
      emit({.op = Op::move, .type = type.lane(), .result = lanes + i, .a = lane});
    }
    store(target, lanes);
  } else if (known.isArray()) {
    const clang::QualType element = context_.getAsArrayType(target.type)->getElementType();
    for (unsigned i = 0; i < known.getArraySize(); ++i) {
      const bool is_listed = i < known.getArrayInitializedElts();
      store_numbers(part_of(target, element, i * owner_.size_of(element)),
                    is_listed ? known.getArrayInitializedElt(i) : known.getArrayFiller());
      release_temporaries(kept);
    }
  } else if (known.isStruct()) {
    const clang::CXXRecordDecl* record = target.type->getAsCXXRecordDecl();
    for (unsigned i = 0; i < known.getStructNumBases(); ++i) {
      store_numbers(base_of(target, record->bases_begin()[i]), known.getStructBase(i));
    }
    for (const clang::FieldDecl* field : record->fields()) {
      store_numbers(field_of(target, *field), known.getStructField(field->getFieldIndex()));
    }
  }
  release_temporaries(kept);
}

}  // namespace clstress::frontend
