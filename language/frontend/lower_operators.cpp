// Operators, assignments among them.
#include "language/frontend/lowering.hpp"

namespace clstress::frontend {
namespace {

constexpr unsigned not_equal = ir::less | ir::greater | ir::unordered;

unsigned comparison_of(clang::BinaryOperatorKind operation) {
  switch (operation) {
    case clang::BO_LT: return ir::less;
    case clang::BO_GT: return ir::greater;
    case clang::BO_LE: return ir::less | ir::equal;
    case clang::BO_GE: return ir::greater | ir::equal;
    case clang::BO_EQ: return ir::equal;
    default: return not_equal;
  }
}

ir::Op arithmetic_op_of(clang::BinaryOperatorKind operation) {
  switch (operation) {
    case clang::BO_Add: return ir::Op::add;
    case clang::BO_Sub: return ir::Op::subtract;
    case clang::BO_Mul: return ir::Op::multiply;
    case clang::BO_Div: return ir::Op::divide;
    case clang::BO_Rem: return ir::Op::remainder;
    case clang::BO_Shl: return ir::Op::shift_left;
    case clang::BO_Shr: return ir::Op::shift_right;
    case clang::BO_And: return ir::Op::bit_and;
    case clang::BO_Or: return ir::Op::bit_or;
    default: return ir::Op::bit_xor;
  }
}

}  // namespace

ir::Register FunctionLowering::compare_with_zero(Register a, ir::Type from, ir::Type to,
                                                 unsigned comparison) {
  const Register zero = constant(from, 0);
  return compute({.op = Op::compare, .type = to, .from = from, .a = a, .b = zero, .n = comparison});
}

ir::Register FunctionLowering::unary(const clang::UnaryOperator& expression) {
  if (expression.isIncrementDecrementOp()) return increment(expression);
  const clang::Expr* operand = expression.getSubExpr();
  const ir::Type type = type_of(&expression);
  switch (expression.getOpcode()) {
    case clang::UO_AddrOf: {
      const Place object = place(operand);
      if (object.in_memory && object.lanes.empty()) return object.at;
      break;
    }
    case clang::UO_Plus: return value(operand);
    case clang::UO_Minus: return compute({.op = Op::negate, .type = type, .a = value(operand)});
    case clang::UO_Not:
      return compute(
          {.op = Op::bit_xor, .type = type, .a = value(operand), .b = constant(type, ~0ULL)});
    case clang::UO_LNot:
      return compare_with_zero(value(operand), type_of(operand), type, ir::equal);
    default: break;
  }
  const llvm::StringRef name = clang::UnaryOperator::getOpcodeStr(expression.getOpcode());
  return stop(Op::unsupported, "this use of the operator " + name.str(), type);
}

ir::Register FunctionLowering::increment(const clang::UnaryOperator& expression, Place* changed) {
  const clang::Expr* operand = expression.getSubExpr();
  const clang::QualType type = operand->getType();
  const bool is_checked = owner_.effects_of(operand).modifies;
  if (is_checked) emit({.op = Op::open_operands});
  open_operands_ += is_checked ? 1 : 0;
  const Place target = place(operand);
  if (is_checked) emit({.op = Op::next_operand});

  const Register old = compute({.op = Op::move, .type = type_of(operand), .a = load(target)});
  const clang::QualType working =
      context_.isPromotableIntegerType(type) ? context_.getPromotedIntegerType(type) : type;
  const clang::QualType step = type->isPointerType() ? context_.IntTy : working;
  const Register one = convert(constant(owner_.type_of(context_.IntTy), 1), context_.IntTy, step);
  const Register sum = arithmetic(expression.isIncrementOp() ? clang::BO_Add : clang::BO_Sub,
                                  convert(old, type, working), working, one, step);
  const Register next = convert(sum, working, type);
  store(target, next);
  if (changed != nullptr) *changed = target;
  if (is_checked) emit({.op = Op::close_operands, .flags = ir::writes});
  open_operands_ -= is_checked ? 1 : 0;
  return expression.isPostfix() ? old : next;
}

ir::Register FunctionLowering::arithmetic(clang::BinaryOperatorKind operation, Register a,
                                          clang::QualType a_type, Register b,
                                          clang::QualType b_type) {
  if (b_type->isPointerType() && !a_type->isPointerType()) {
    std::swap(a, b);
    std::swap(a_type, b_type);
  }
  const ir::Type type = owner_.type_of(a_type);
  if (a_type->isPointerType()) {
    const std::uint64_t stride = owner_.size_of(a_type->getPointeeType());
    if (b_type->isPointerType()) {
      const ir::Type difference = owner_.type_of(context_.getPointerDiffType());
      return compute({.op = Op::distance, .type = difference, .a = a, .b = b, .n = stride});
    }
    return compute({.op = Op::advance,
                    .type = type,
                    .from = owner_.type_of(b_type),
                    .a = a,
                    .b = b,
                    .n = operation == clang::BO_Sub ? -stride : stride});
  }
  if (!clang::BinaryOperator::isShiftOp(operation)) {
    b = convert(b, b_type, a_type);
  } else if (owner_.type_of(b_type).lanes != type.lanes) {
    const ir::Type count = owner_.type_of(b_type);
    b = compute({.op = Op::splat, .type = {count.kind, count.bytes, type.lanes}, .a = b});
  }
  return compute({.op = arithmetic_op_of(operation), .type = type, .a = a, .b = b});
}

ir::Register FunctionLowering::binary(const clang::BinaryOperator& expression) {
  const clang::Expr* left = expression.getLHS();
  const clang::Expr* right = expression.getRHS();
  if (expression.isAssignmentOp()) return assignment(expression);
  if (expression.isLogicalOp()) return logical(expression);
  if (expression.isCommaOp()) {
    discard(left);
    sequence_point();
    return value(right);
  }
  const std::vector<Register> operands = values({left, right});
  if (!expression.isComparisonOp()) {
    return arithmetic(expression.getOpcode(), operands[0], left->getType(), operands[1],
                      right->getType());
  }
  return compute({.op = Op::compare,
                  .type = type_of(&expression),
                  .from = type_of(left),
                  .a = operands[0],
                  .b = operands[1],
                  .n = comparison_of(expression.getOpcode())});
}

ir::Register FunctionLowering::assignment(const clang::BinaryOperator& expression, Place* changed) {
  const clang::Expr* left = expression.getLHS();
  const clang::Expr* right = expression.getRHS();
  const auto* compound = llvm::dyn_cast<clang::CompoundAssignOperator>(&expression);
  const bool is_checked = owner_.effects_of(left).modifies || owner_.effects_of(right).modifies;
  if (is_checked) emit({.op = Op::open_operands});
  open_operands_ += is_checked ? 1 : 0;
  const Place target = place(left);
  const Register old = compound != nullptr ? load(target) : 0;
  if (is_checked) emit({.op = Op::next_operand});
  Register result = value(right);
  if (is_checked) emit({.op = Op::next_operand});

  if (compound != nullptr) {
    const clang::QualType working = compound->getComputationLHSType();
    result = arithmetic(clang::BinaryOperator::getOpForCompoundAssignment(expression.getOpcode()),
                        convert(old, left->getType(), working), working, result, right->getType());
    result = convert(result, working, left->getType());
  } else if (!target.in_memory && result == target.at) {
    result = compute({.op = Op::move, .type = type_of(right), .a = result});  // As in v.yx = v.
  }
  store(target, result);
  if (changed != nullptr) *changed = target;
  if (is_checked) emit({.op = Op::close_operands, .flags = ir::writes});
  open_operands_ -= is_checked ? 1 : 0;
  return result;
}

ir::Register FunctionLowering::logical(const clang::BinaryOperator& expression) {
  const ir::Type type = type_of(&expression);
  if (expression.getType()->isVectorType()) {
    const std::vector<Register> operands = values({expression.getLHS(), expression.getRHS()});
    const ir::Type from = type_of(expression.getLHS());
    return compute({.op = expression.getOpcode() == clang::BO_LOr ? Op::bit_or : Op::bit_and,
                    .type = type,
                    .a = compare_with_zero(operands[0], from, type, not_equal),
                    .b = compare_with_zero(operands[1], from, type, not_equal)});
  }
  const Label holds = new_label(), end = new_label();
  const Register result = constant(type, 0);
  branch(&expression, holds, end);
  bind(holds);
  emit({.op = Op::constant, .type = type, .result = result, .n = 1});
  bind(end);
  return result;
}

ir::Register FunctionLowering::conditional(const clang::ConditionalOperator& expression) {
  const clang::Expr* condition = expression.getCond();
  const ir::Type type = type_of(&expression);
  if (condition->getType()->isVectorType()) {
    const std::vector<Register> parts =
        values({condition, expression.getTrueExpr(), expression.getFalseExpr()});
    return compute({.op = Op::select,
                    .type = type,
                    .from = type_of(condition),
                    .a = parts[0],
                    .b = parts[1],
                    .c = parts[2]});
  }
  // A struct goes to one object, so that the result does not depend on which side ran.
  const bool is_struct = is_aggregate(expression.getType());
  const Place result = is_struct ? temporary_object(expression.getType()) : Place{temporary(type)};
  choose(expression, [&](const clang::Expr* operand) {
    const Register chosen = value(operand);
    if (is_struct) {
      store(result, chosen);
    } else {
      emit({.op = Op::move, .type = type, .result = result.at, .a = chosen});
    }
  });
  return result.at;
}

void FunctionLowering::choose(const clang::ConditionalOperator& expression,
                              llvm::function_ref<void(const clang::Expr*)> lower_side) {
  const Label first = new_label(), second = new_label(), end = new_label();
  const auto side = [&](Label label, const clang::Expr* operand) {
    bind(label);
    lower_side(operand);
    emit({.op = Op::jump, .n = end});
  };
  branch(expression.getCond(), first, second);
  side(first, expression.getTrueExpr());
  side(second, expression.getFalseExpr());
  bind(end);
}

}  // namespace clstress::frontend
