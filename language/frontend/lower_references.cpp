// The lvalues of C++. A reference is a pointer, and so is `this`.
#include "language/frontend/lowering.hpp"

namespace clstress::frontend {

const clang::Expr* inside_wrapper(const clang::Expr& expression) {
  using namespace clang;  // For the many kinds of node.
  if (const auto* node = dyn_cast<CXXBindTemporaryExpr>(&expression)) return node->getSubExpr();
  if (const auto* node = dyn_cast<CXXDefaultInitExpr>(&expression)) return node->getExpr();
  if (const auto* node = dyn_cast<ConstantExpr>(&expression)) return node->getSubExpr();
  if (const auto* node = dyn_cast<SubstNonTypeTemplateParmExpr>(&expression)) {
    return node->getReplacement();
  }
  const auto* argument = dyn_cast<CXXDefaultArgExpr>(&expression);
  if (argument == nullptr) return nullptr;
  // Its temporaries last as long as those of the call.
  const auto* full = dyn_cast<FullExpr>(argument->getExpr());
  return full != nullptr ? full->getSubExpr() : argument->getExpr();
}

ir::Register FunctionLowering::address_of(const Place& object) {
  if (!object.in_memory || !object.lanes.empty()) {
    return stop(Op::unsupported, "a reference to this kind of value", pointer_type());
  }
  // A reference to no object is undefined even if nothing goes through it.
  emit({.op = Op::claim, .a = object.at});
  return object.at;
}

FunctionLowering::Place FunctionLowering::referent(const Place& slot) {
  return slot.type->isReferenceType() ? place_at(load(slot), slot.type->getPointeeType()) : slot;
}

FunctionLowering::Place FunctionLowering::this_place(const clang::CXXMethodDecl& method) const {
  return place_at(this_, method.getFunctionObjectParameterType());
}

ir::Register FunctionLowering::this_value() {
  if (listed_object_) return *listed_object_;
  if (method_ == nullptr || !method_->getParent()->isLambda()) return this_;
  if (captured_this_ == nullptr) return stop(Op::unsupported, "this use of `this`", pointer_type());
  const Place captured = field_of(this_place(*method_), *captured_this_);
  return captured.type->isPointerType() ? load(captured) : captured.at;
}

FunctionLowering::Place FunctionLowering::named_place(const clang::ValueDecl& named) {
  if (const clang::FieldDecl* captured = captured_.lookup(&named)) {
    return referent(field_of(this_place(*method_), *captured));
  }
  if (const auto known = named_places_.find(&named); known != named_places_.end()) {
    return known->second;
  }
  const auto* binding = llvm::dyn_cast<clang::BindingDecl>(&named);
  if (binding != nullptr && binding->getHoldingVar() == nullptr)
    return place(binding->getBinding());
  const auto* variable = llvm::dyn_cast<clang::VarDecl>(&named);
  if (variable == nullptr) {
    return place_at(stop(Op::unsupported, "this use of " + named.getNameAsString(), pointer_type()),
                    context_.CharTy);
  }
  // A constant needs neither a capture nor a definition for its value to be read.
  const bool is_own =
      register_variables_.contains(variable) || memory_variables_.contains(variable);
  if (!is_own && (is_automatic(*variable) || variable->getDefinition() == nullptr)) {
    Place copy = temporary_object(variable->getType());
    if (!variable->isUsableInConstantExpressions(context_)) {
      stop(Op::unsupported, "this use of " + named.getNameAsString());
    } else if (!store_known_value(copy, *variable)) {
      initialise(copy, variable->getAnyInitializer());
    }
    return referent(copy);
  }
  return referent(variable_place(*variable));
}

FunctionLowering::Place FunctionLowering::along_bases(Place object, const clang::CastExpr& cast) {
  const clang::QualType type = cast.isGLValue() ? cast.getType() : cast.getType()->getPointeeType();
  if (cast.getCastKind() != clang::CK_BaseToDerived) {
    for (const clang::CXXBaseSpecifier* base : cast.path()) object = base_of(object, *base);
    return object;
  }
  std::uint64_t offset = 0;
  clang::QualType derived = type;
  for (const clang::CXXBaseSpecifier* base : cast.path()) {
    offset += owner_.offset_of(derived, *base);
    derived = base->getType();
  }
  const ir::Type count = owner_.type_of(context_.IntTy);
  return place_at(compute({.op = Op::advance,
                           .type = pointer_type(),
                           .from = count,
                           .a = cast_to_space(object.at, type),
                           .b = constant(count, 1),
                           .n = -offset}),
                  type);
}

// A null pointer stays null.
ir::Register FunctionLowering::pointer_along_bases(const clang::CastExpr& cast) {
  const clang::Expr* operand = cast.getSubExpr();
  const Register result = compute({.op = Op::move, .type = pointer_type(), .a = value(operand)});
  const auto convert_pointer = [&] {
    const Place object = along_bases(place_at(result, operand->getType()->getPointeeType()), cast);
    emit({.op = Op::move, .type = pointer_type(), .result = result, .a = object.at});
  };
  if (cast.getCastKind() == clang::CK_UncheckedDerivedToBase) {
    convert_pointer();
    return result;
  }
  const Label is_set = new_label(), end = new_label();
  emit({.op = Op::branch, .a = result, .b = is_set, .c = end});
  bind(is_set);
  convert_pointer();
  bind(end);
  return result;
}

std::optional<FunctionLowering::Place> FunctionLowering::cast_place(const clang::CastExpr& cast) {
  const clang::QualType type = cast.getType();
  const clang::Expr* operand = cast.getSubExpr();
  switch (cast.getCastKind()) {
    case clang::CK_NoOp:
    case clang::CK_UserDefinedConversion: return place(operand);
    case clang::CK_AddressSpaceConversion: {
      Place object = place(operand);
      if (space_of(type.getAddressSpace()) == ir::Space::generic) return object;
      return place_at(cast_to_space(address_of(object), type), type);
    }
    case clang::CK_LValueBitCast:
      if (type->isRecordType() || operand->getType()->isRecordType()) return std::nullopt;
      return place_at(cast_to_space(reference_to(operand), type), type);
    case clang::CK_DerivedToBase:
    case clang::CK_UncheckedDerivedToBase:
    case clang::CK_BaseToDerived: return along_bases(place(operand), cast);
    default: return std::nullopt;
  }
}

std::optional<FunctionLowering::Place> FunctionLowering::cxx_place(const clang::Expr* expression) {
  using namespace clang;  // For the many kinds of node.
  if (!expression->isGLValue()) return std::nullopt;
  const QualType type = expression->getType();
  Place found;
  if (const Expr* inner = inside_wrapper(*expression)) return place(inner);
  if (const auto* node = dyn_cast<DeclRefExpr>(expression)) return named_place(*node->getDecl());
  if (const auto* node = dyn_cast<CastExpr>(expression)) return cast_place(*node);
  if (const auto* node = dyn_cast<CallExpr>(expression)) return place_at(call(*node, true), type);
  if (const auto* node = dyn_cast<ExprWithCleanups>(expression)) {
    full_expression([&] { found = place(node->getSubExpr()); });
    return found;
  }
  if (const auto* node = dyn_cast<MaterializeTemporaryExpr>(expression)) {
    const StorageDuration duration = node->getStorageDuration();
    if (duration != SD_FullExpression && duration != SD_Automatic) return std::nullopt;
    return materialise(node->getSubExpr(), type,
                       duration == SD_Automatic ? Lifetime::block : Lifetime::expression);
  }
  if (const auto* node = dyn_cast<MemberExpr>(expression);
      node != nullptr && !isa<FieldDecl>(node->getMemberDecl())) {
    discard(node->getBase());
    return named_place(*node->getMemberDecl());
  }
  if (const auto* node = dyn_cast<InitListExpr>(expression);
      node != nullptr && node->isTransparent()) {
    return place(node->getInit(0));
  }
  if (const auto* node = dyn_cast<ConditionalOperator>(expression)) {
    const Register chosen = temporary(pointer_type());
    choose(*node, [&](const Expr* side) {
      emit({.op = Op::move, .type = pointer_type(), .result = chosen, .a = reference_to(side)});
    });
    return place_at(chosen, type);
  }
  if (const auto* node = dyn_cast<UnaryOperator>(expression);
      node != nullptr && node->isIncrementDecrementOp()) {
    increment(*node, &found);
    return found;
  }
  if (const auto* node = dyn_cast<BinaryOperator>(expression);
      node != nullptr && !node->isPtrMemOp()) {
    if (node->isAssignmentOp()) {
      assignment(*node, &found);
      return found;
    }
    discard(node->getLHS());
    sequence_point();
    return place(node->getRHS());
  }
  const auto known = named_places_.find(expression);
  return known != named_places_.end() ? std::optional(known->second) : std::nullopt;
}

}  // namespace clstress::frontend
