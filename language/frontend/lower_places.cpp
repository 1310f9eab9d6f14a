// Lvalues, and the loads, stores and initialisers that go through them.
#include <clang/AST/Attr.h>

#include <algorithm>
#include <utility>

#include "language/frontend/lowering.hpp"

namespace clstress::frontend {

FunctionLowering::Place FunctionLowering::place_at(Register pointer, clang::QualType type) const {
  const auto* named = type->getAs<clang::TypedefType>();
  return {.at = pointer,
          .type = type,
          .alignment = owner_.alignment_of(type),
          .may_alias = named != nullptr && named->getDecl()->hasAttr<clang::MayAliasAttr>()};
}

FunctionLowering::Place FunctionLowering::variable_place(const clang::VarDecl& variable) {
  const clang::QualType type = variable.getType();
  if (const auto own = register_variables_.find(&variable); own != register_variables_.end()) {
    return {own->second, type, false};
  }
  ir::Instruction address{.op = Op::address, .type = pointer_type()};
  const clang::VarDecl* definition = variable.getDefinition();
  if (definition == nullptr) definition = variable.getMostRecentDecl()->getActingDefinition();
  if (const auto own = memory_variables_.find(&variable); own != memory_variables_.end()) {
    address.n = own->second;
  } else if (definition != nullptr) {
    address.op = Op::static_address;
    address.n = owner_.variable_index(*definition);
  } else {
    return place_at(stop(Op::unsupported, "a variable with no definition", address.type), type);
  }
  Place found = place_at(compute(address), type);
  found.alignment =
      std::min<std::uint32_t>(found.alignment, context_.getDeclAlign(&variable).getQuantity());
  return found;
}

FunctionLowering::Place FunctionLowering::part_of(const Place& whole, clang::QualType type,
                                                  std::uint64_t offset) {
  Place part = whole;
  part.type = type;
  part.alignment = llvm::MinAlign(whole.alignment, offset);
  const std::uint64_t bytes = type->isIncompleteArrayType() ? UINT32_MAX : owner_.size_of(type);
  part.at = compute({.op = Op::member,
                     .type = pointer_type(),
                     .a = whole.at,
                     .b = static_cast<std::uint32_t>(std::min<std::uint64_t>(bytes, UINT32_MAX)),
                     .n = offset});
  return part;
}

FunctionLowering::Place FunctionLowering::member_place(const clang::MemberExpr& expression) {
  const clang::Expr* base = expression.getBase();
  const Place whole =
      expression.isArrow() ? place_at(value(base), base->getType()->getPointeeType()) : place(base);
  const auto* field = llvm::dyn_cast<clang::FieldDecl>(expression.getMemberDecl());
  if (field == nullptr)
    return place_at(stop(Op::unsupported, "this use of a member", pointer_type()), context_.CharTy);
  if (field->isBitField()) stop(Op::unsupported, "a bit-field");
  if (field->getType()->isReferenceType()) return referent(field_of(whole, *field));
  Place part = part_of(whole, expression.getType(), context_.getFieldOffset(field) / 8);
  if (field->getParent()->isUnion()) {
    part.may_alias = true;
    const std::uint64_t used = owner_.size_of(part.type), all = owner_.size_of(whole.type);
    if (used < all) {
      part.side_effects.push_back(
          {.op = Op::clobber, .a = whole.at, .b = static_cast<std::uint32_t>(used), .n = all});
    }
  }
  return part;
}

FunctionLowering::Place FunctionLowering::subscript_place(
    const clang::ArraySubscriptExpr& expression) {
  const clang::Expr* base = expression.getBase();
  const clang::Expr* index = expression.getIdx();
  const bool is_vector = base->getType()->isVectorType();
  const auto* decay = llvm::dyn_cast<clang::ImplicitCastExpr>(base->IgnoreParens());
  const bool is_array = decay != nullptr && decay->getCastKind() == clang::CK_ArrayToPointerDecay;
  const clang::QualType type = expression.getType();
  const std::uint64_t stride = owner_.size_of(type);

  Place element;
  Register steps = 0;
  unordered({base, index}, [&](std::size_t i) {
    if (i == 1) {
      steps = value(index);
    } else if (is_array) {
      element = place(decay->getSubExpr());
      element = part_of(element, element.type, 0);
    } else {
      element = is_vector ? place(base) : place_at(value(base), type);
    }
  });
  if (is_vector) {
    if (!element.in_memory || !element.lanes.empty()) {
      return place_at(stop(Op::unsupported, "a subscript of a swizzle", pointer_type()), type);
    }
    const std::uint32_t bytes = stride * type_of(base).lanes;
    element.at = compute({.op = Op::member, .type = pointer_type(), .a = element.at, .b = bytes});
    element.side_effects.push_back(
        {.op = Op::claim, .flags = ir::writes, .a = element.at, .n = bytes});
  }
  element.type = type;
  element.alignment = llvm::MinAlign(element.alignment, stride);
  element.at = compute({.op = Op::advance,
                        .type = pointer_type(),
                        .from = type_of(index),
                        .a = element.at,
                        .b = steps,
                        .n = stride});
  return element;
}

FunctionLowering::Place FunctionLowering::swizzle_place(
    const clang::ExtVectorElementExpr& expression) {
  const clang::Expr* base = expression.getBase();
  Place vector;
  if (expression.isArrow()) {
    vector = place_at(value(base), base->getType()->getPointeeType());
  } else {
    vector = base->isGLValue() ? place(base) : Place{value(base), base->getType(), false};
  }
  llvm::SmallVector<std::uint32_t, 16> chosen;
  expression.getEncodedElementAccess(chosen);
  std::vector<unsigned> lanes(chosen.begin(), chosen.end());
  for (unsigned& lane : lanes) {
    if (!vector.lanes.empty()) lane = lane < vector.lanes.size() ? vector.lanes[lane] : UINT8_MAX;
  }
  vector.lanes = std::move(lanes);
  return vector;
}

FunctionLowering::Place FunctionLowering::string_place(const clang::StringLiteral& literal) {
  const std::uint32_t index = owner_.string_index(literal);
  return place_at(compute({.op = Op::static_address, .type = pointer_type(), .n = index}),
                  literal.getType());
}

FunctionLowering::Place FunctionLowering::place(const clang::Expr* expression) {
  expression = expression->IgnoreParens();
  const clang::QualType type = expression->getType();
  if (const std::optional<Place> found = is_cxx_ ? cxx_place(expression) : std::nullopt)
    return *found;
  if (const auto* reference = llvm::dyn_cast<clang::DeclRefExpr>(expression)) {
    if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(reference->getDecl())) {
      return variable_place(*variable);
    }
  } else if (const auto* member = llvm::dyn_cast<clang::MemberExpr>(expression)) {
    return member_place(*member);
  } else if (const auto* subscript = llvm::dyn_cast<clang::ArraySubscriptExpr>(expression)) {
    return subscript_place(*subscript);
  } else if (const auto* swizzle = llvm::dyn_cast<clang::ExtVectorElementExpr>(expression)) {
    return swizzle_place(*swizzle);
  } else if (const auto* string = llvm::dyn_cast<clang::StringLiteral>(expression)) {
    return string_place(*string);
  } else if (const auto* literal = llvm::dyn_cast<clang::CompoundLiteralExpr>(expression)) {
    if (!literal->isFileScope() || !is_aggregate(type)) {
      Place object = temporary_object(type);
      initialise(object, literal->getInitializer());
      return object;
    }
  } else if (const auto* operation = llvm::dyn_cast<clang::UnaryOperator>(expression);
             operation != nullptr && operation->getOpcode() == clang::UO_Deref) {
    return place_at(value(operation->getSubExpr()), type);
  } else if (!expression->isGLValue()) {
    const Register result = value(expression);
    if (is_aggregate(type)) return place_at(result, type);
    Place object = temporary_object(type);
    store(object, result);
    return object;
  }
  const std::string kind = expression->getStmtClassName();
  return place_at(stop(Op::unsupported, "an lvalue of the kind " + kind, pointer_type()), type);
}

ir::Register FunctionLowering::load(const Place& from) {
  if (is_aggregate(from.type)) {
    Place copy = temporary_object(from.type);
    copy.alignment = std::min(copy.alignment, from.alignment);
    store(copy, from.at);
    return copy.at;
  }
  const ir::Type whole = owner_.type_of(from.type);
  const auto flags = static_cast<std::uint8_t>((from.may_alias ? ir::may_alias : 0) |
                                               (from.type->isBooleanType() ? ir::boolean : 0));
  ir::Instruction access{
      .op = Op::load, .type = whole, .flags = flags, .a = from.at, .c = from.alignment};
  if (from.lanes.empty()) {
    if (from.in_memory) return compute(access);
    for (unsigned i = 0; open_operands_ != 0 && i < whole.lanes; ++i) {
      emit({.op = Op::touch, .a = from.at + i});
    }
    return from.at;
  }
  // A compiler may move the whole vector to reach one lane.
  if (from.in_memory) emit({.op = Op::claim, .a = from.at, .n = owner_.size_of(from.type)});
  const Register result =
      temporary({whole.kind, whole.bytes, static_cast<std::uint8_t>(from.lanes.size())});
  access.type = whole.lane();
  for (unsigned i = 0; i < from.lanes.size(); ++i) {
    const unsigned lane = from.lanes[i];
    access.result = result + i;
    access.n = lane * whole.bytes;
    if (lane >= whole.lanes) {
      emit({.op = Op::unset, .type = access.type, .result = access.result});
    } else if (from.in_memory) {
      emit(access);
    } else {
      if (open_operands_ != 0) emit({.op = Op::touch, .a = from.at + lane});
      emit({.op = Op::move, .type = access.type, .result = access.result, .a = from.at + lane});
    }
  }
  return result;
}

void FunctionLowering::store(const Place& to, Register from) {
  for (const ir::Instruction& effect : to.side_effects) emit(effect);
  if (is_aggregate(to.type)) {
    const std::uint32_t layout = owner_.layout_of(to.type, false);
    // It is checked on both sides, and the source need not be better aligned than its type.
    const std::uint32_t alignment =
        std::min<std::uint32_t>(to.alignment, owner_.alignment_of(to.type));
    emit({.op = Op::copy, .a = to.at, .b = from, .c = alignment, .n = layout});
    return;
  }
  const ir::Type whole = owner_.type_of(to.type);
  const auto store_lanes = [&](ir::Type type, unsigned lane, Register source) {
    if (to.in_memory) {
      emit({.op = Op::store,
            .type = type,
            .flags = static_cast<std::uint8_t>(to.may_alias ? ir::may_alias : 0),
            .a = to.at,
            .b = source,
            .c = to.alignment,
            .n = std::uint64_t{lane} * type.bytes});
      return;
    }
    for (unsigned i = 0; open_operands_ != 0 && i < type.lanes; ++i) {
      emit({.op = Op::touch, .flags = ir::writes, .a = to.at + lane + i});
    }
    emit({.op = Op::move, .type = type, .result = to.at + lane, .a = source});
  };
  if (to.lanes.empty()) {
    store_lanes(whole, 0, from);
  } else if (to.in_memory) {
    emit({.op = Op::claim, .flags = ir::writes, .a = to.at, .n = owner_.size_of(to.type)});
  }
  for (unsigned i = 0; i < to.lanes.size(); ++i) {
    if (to.lanes[i] < whole.lanes) store_lanes(whole.lane(), to.lanes[i], from + i);
  }
  if (to.in_memory && whole.lanes == 3) {
    emit({.op = Op::clobber, .a = to.at, .b = 3U * whole.bytes, .n = 4ULL * whole.bytes});
  }
}

}  // namespace clstress::frontend
