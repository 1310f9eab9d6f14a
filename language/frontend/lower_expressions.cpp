// The values of expressions: literals, casts and calls, and the marks around unordered operands.
#include <clang/Basic/Builtins.h>

#include <set>
#include <utility>

#include "language/frontend/lowering.hpp"

namespace clstress::frontend {
namespace {

// Whether a pointer to `outer` may also be used as one to `inner`.
bool begins_with(clang::ASTContext& context, clang::QualType outer, clang::QualType inner) {
  outer = context.getBaseElementType(outer);
  const clang::RecordDecl* record = outer->getAsRecordDecl();
  if (record == nullptr) return false;
  return record == inner->getAsRecordDecl() ||
         llvm::any_of(record->fields(), [&](const clang::FieldDecl* field) {
           return context.getFieldOffset(field) == 0 &&
                  begins_with(context, field->getType(), inner);
         });
}

}  // namespace

bool has_open_size(clang::QualType type) {
  const clang::Type* element = type->getBaseElementTypeUnsafe();
  if (const clang::RecordDecl* record = element->getAsRecordDecl()) {
    const auto is_open = [](const clang::FieldDecl* field) {
      return has_open_size(field->getType());
    };
    const auto* derived = llvm::dyn_cast<clang::CXXRecordDecl>(record);
    return llvm::any_of(record->fields(), is_open) ||
           (derived != nullptr && derived->hasDefinition() &&
            llvm::any_of(derived->bases(),
                         [](const auto& base) { return has_open_size(base.getType()); }));
  }
  return element->isPointerType() || element->isReferenceType() ||
         element->isOpenCLSpecificType() || element->isBooleanType() || element->isEnumeralType();
}

bool FunctionLowering::order_may_matter(llvm::ArrayRef<const clang::Expr*> operands) {
  unsigned accessing = 0;
  bool modifies = false;
  for (const clang::Expr* operand : operands) {
    const ModuleLowering::Effects effects = owner_.effects_of(operand);
    accessing += effects.accesses ? 1 : 0;
    modifies |= effects.modifies;
  }
  return modifies && accessing > 1;
}

void FunctionLowering::unordered(llvm::ArrayRef<const clang::Expr*> operands,
                                 llvm::function_ref<void(std::size_t)> lower_operand) {
  const bool is_checked = order_may_matter(operands);
  open_operands_ += is_checked ? 1 : 0;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (is_checked) emit({.op = i == 0 ? Op::open_operands : Op::next_operand});
    lower_operand(i);
  }
  if (is_checked) emit({.op = Op::close_operands});
  open_operands_ -= is_checked ? 1 : 0;
}

std::vector<ir::Register> FunctionLowering::values(llvm::ArrayRef<const clang::Expr*> operands) {
  std::vector<Register> results;
  unordered(operands, [&](std::size_t i) { results.push_back(value(operands[i])); });
  return results;
}

void FunctionLowering::sequence_point() {
  if (open_operands_ != 0) emit({.op = Op::sequence_point});
}

void FunctionLowering::discard(const clang::Expr* expression) {
  expression = expression->IgnoreParens();
  const auto* conversion = llvm::dyn_cast<clang::CastExpr>(expression);
  if (const auto* called = llvm::dyn_cast<clang::CallExpr>(expression);
      called != nullptr && (!called->isPRValue() || !keeps_its_address(called->getType()))) {
    where_ = called->getExprLoc();
    call(*called, false);
  } else if (conversion != nullptr && conversion->getCastKind() == clang::CK_ToVoid) {
    discard(conversion->getSubExpr());
  } else if (const auto* block = llvm::dyn_cast<clang::StmtExpr>(expression);
             block != nullptr && open_operands_ == 0) {
    statement(block->getSubStmt());
  } else if (const auto* full = llvm::dyn_cast<clang::FullExpr>(expression)) {
    full_expression([&] { discard(full->getSubExpr()); });
  } else if (expression->isGLValue()) {
    place(expression);
  } else {
    value(expression);
  }
}

ir::Register FunctionLowering::value(const clang::Expr* expression) {
  expression = expression->IgnoreParens();
  const clang::SourceLocation outer = where_;
  if (expression->getExprLoc().isValid()) where_ = expression->getExprLoc();
  const Register result = value_here(expression);
  where_ = outer;
  return result;
}

ir::Register FunctionLowering::value_here(const clang::Expr* expression) {
  using namespace clang;  // For the many kinds of node.
  const ir::Type type = type_of(expression);
  if (where_.isMacroID() && owner_.is_from_macro(where_, "FP_ILOGB")) {
    return compute({.op = Op::any, .type = type});
  }
  if (const std::optional<Register> found = is_cxx_ ? cxx_value(expression) : std::nullopt)
    return *found;
  if (const auto* literal = dyn_cast<CompoundLiteralExpr>(expression);
      literal != nullptr && !is_aggregate(literal->getType())) {
    return value(literal->getInitializer());
  }
  if (expression->isGLValue() ||
      isa<MemberExpr, ExtVectorElementExpr, ArraySubscriptExpr>(expression)) {
    return load(place(expression));
  }
  if (const auto* node = dyn_cast<CastExpr>(expression)) return cast(*node);
  if (const auto* node = dyn_cast<BinaryOperator>(expression)) return binary(*node);
  if (const auto* node = dyn_cast<UnaryOperator>(expression)) return unary(*node);
  if (const auto* node = dyn_cast<ConditionalOperator>(expression)) return conditional(*node);
  if (const auto* node = dyn_cast<CallExpr>(expression)) return call(*node, true);
  if (const auto* node = dyn_cast<FullExpr>(expression)) return value(node->getSubExpr());
  if (const auto* node = dyn_cast<BlockExpr>(expression)) return capture(*node->getBlockDecl());
  if (const auto* node = dyn_cast<FloatingLiteral>(expression);
      node != nullptr && type.bytes <= 8) {
    return constant(type, node->getValue().bitcastToAPInt().getZExtValue());
  }
  if (const auto* node = dyn_cast<AsTypeExpr>(expression)) {
    if (owner_.is_from_macro(where_, "NAN")) return compute({.op = Op::nan, .type = type});
    const Expr* operand = node->getSrcExpr();
    if (!is_aggregate(operand->getType()) && !is_aggregate(node->getType())) {
      return compute(
          {.op = Op::reinterpret, .type = type, .from = type_of(operand), .a = value(operand)});
    }
  }
  if (const auto* node = dyn_cast<InitListExpr>(expression);
      node != nullptr && !is_aggregate(node->getType())) {
    if (node->getType()->isVectorType()) return vector_literal(*node);
    return node->getNumInits() == 0 ? constant(type, 0) : value(node->getInit(0));
  }
  if (const auto* node = dyn_cast<UnaryExprOrTypeTraitExpr>(expression);
      node != nullptr && node->getKind() != UETT_VecStep &&
      has_open_size(node->getTypeOfArgument())) {
    return compute({.op = Op::any, .type = type});
  }
  if (Expr::EvalResult number;
      isa<IntegerLiteral, CharacterLiteral, CXXBoolLiteralExpr, DeclRefExpr, OffsetOfExpr,
          UnaryExprOrTypeTraitExpr, TypeTraitExpr, SizeOfPackExpr, CXXNoexceptExpr>(expression) &&
      expression->EvaluateAsInt(number, context_)) {
    return constant(type, number.Val.getInt().extOrTrunc(64).getZExtValue());
  }
  const std::string kind = expression->getStmtClassName();
  return stop(Op::unsupported, "an expression of the kind " + kind, type);
}

ir::Register FunctionLowering::convert(Register from, clang::QualType from_type,
                                       clang::QualType to_type) {
  const ir::Type source = owner_.type_of(from_type), target = owner_.type_of(to_type);
  if (to_type->isBooleanType()) {
    return compare_with_zero(from, source, target, ir::less | ir::greater | ir::unordered);
  }
  if (source.lane() != target.lane()) {
    from = compute({.op = Op::convert,
                    .type = {target.kind, target.bytes, source.lanes},
                    .from = source,
                    .a = from});
  }
  return source.lanes == target.lanes ? from
                                      : compute({.op = Op::splat, .type = target, .a = from});
}

ir::Register FunctionLowering::cast_pointer(const clang::CastExpr& expression) {
  const clang::QualType from = expression.getSubExpr()->getType()->getPointeeType();
  const clang::QualType to = expression.getType()->getPointeeType();
  const Register pointer = value(expression.getSubExpr());
  if (from->isRecordType() && to->isRecordType() && !begins_with(context_, from, to) &&
      !begins_with(context_, to, from)) {
    return stop(Op::unsupported, "a cast between pointers to unrelated structs", pointer_type());
  }
  return cast_to_space(pointer, to);
}

ir::Register FunctionLowering::cast_to_space(Register pointer, clang::QualType pointee) {
  return compute({.op = Op::cast_pointer,
                  .type = pointer_type(),
                  .a = pointer,
                  .n = static_cast<std::uint64_t>(space_of(pointee.getAddressSpace()))});
}

ir::Register FunctionLowering::cast(const clang::CastExpr& expression) {
  const clang::Expr* operand = expression.getSubExpr();
  const ir::Type type = type_of(&expression), from = type_of(operand);
  switch (expression.getCastKind()) {
    case clang::CK_LValueToRValue:
    case clang::CK_NoOp:
    case clang::CK_UserDefinedConversion:
    case clang::CK_AtomicToNonAtomic:
    case clang::CK_NonAtomicToAtomic: return value(operand);
    case clang::CK_DerivedToBase:
    case clang::CK_UncheckedDerivedToBase:
    case clang::CK_BaseToDerived: return pointer_along_bases(expression);
    case clang::CK_ToVoid: discard(operand); return temporary(type);
    case clang::CK_NullToPointer:
    case clang::CK_ZeroToOCLOpaqueType: return constant(type, 0);
    case clang::CK_ArrayToPointerDecay: {
      const Place array = place(operand);
      return part_of(array, array.type, 0).at;
    }
    case clang::CK_BitCast:
    case clang::CK_AddressSpaceConversion:
      if (expression.getType()->isPointerType() && operand->getType()->isPointerType()) {
        return cast_pointer(expression);
      }
      return compute({.op = Op::reinterpret, .type = type, .from = from, .a = value(operand)});
    case clang::CK_BooleanToSignedIntegral: {
      const ir::Type widened{ir::Kind::signed_integer, type.bytes, 1};
      const Register bit =
          compute({.op = Op::convert, .type = widened, .from = from, .a = value(operand)});
      return compute({.op = Op::negate, .type = widened, .a = bit});
    }
    case clang::CK_IntegralToPointer: {
      // An integer holds an address in one space only, and generic addresses may differ from those.
      const ir::Space space = space_of(expression.getType()->getPointeeType().getAddressSpace());
      const Register pointer = convert(value(operand), operand->getType(), expression.getType());
      if (space == ir::Space::generic) {
        return stop(Op::unsupported, "a generic pointer made from an integer", pointer_type());
      }
      return compute({.op = Op::cast_pointer,
                      .type = pointer_type(),
                      .a = pointer,
                      .n = static_cast<std::uint64_t>(space)});
    }
    case clang::CK_PointerToIntegral:
    case clang::CK_IntToOCLSampler:
    case clang::CK_VectorSplat:
    case clang::CK_IntegralCast:
    case clang::CK_IntegralToFloating:
    case clang::CK_FloatingToIntegral:
    case clang::CK_FloatingCast:
    case clang::CK_IntegralToBoolean:
    case clang::CK_FloatingToBoolean:
    case clang::CK_PointerToBoolean:
      return convert(value(operand), operand->getType(), expression.getType());
    default:
      return stop(Op::unsupported, std::string("the cast ") + expression.getCastKindName(), type);
  }
}

ir::Register FunctionLowering::vector_literal(const clang::InitListExpr& list) {
  const ir::Type type = type_of(&list);
  const Register result = constant(type, 0);
  const std::vector<const clang::Expr*> parts(list.inits().begin(), list.inits().end());
  unsigned lane = 0;
  unordered(parts, [&](std::size_t i) {
    const ir::Type part = type_of(parts[i]);
    if (part.lane() != type.lane() || lane + part.lanes > type.lanes) {
      stop(Op::unsupported, "a vector literal with parts of another type");
    } else if (!llvm::isa<clang::ImplicitValueInitExpr>(parts[i])) {
      emit({.op = Op::move, .type = part, .result = result + lane, .a = value(parts[i])});
    }
    lane += part.lanes;
  });
  return result;
}

ir::Register FunctionLowering::call(const clang::CallExpr& expression, bool is_result_used) {
  const ir::Type type = type_of(&expression);
  const clang::FunctionDecl* callee = expression.getDirectCallee();
  if (is_cxx_ && (callee == nullptr || callee->isDefined() || expression.isGLValue() ||
                  llvm::isa<clang::CXXMethodDecl>(callee))) {
    return call_cxx(expression, std::nullopt);
  }
  if (callee == nullptr) return call_block(expression);
  ir::Call site{.name = callee->getNameAsString(), .is_result_used = is_result_used};
  const std::vector<const clang::Expr*> arguments(expression.arg_begin(), expression.arg_end());
  if (llvm::APFloat number(0.0); site.name.starts_with("__builtin_") && arguments.empty() &&
                                 type.bytes <= 8 && expression.EvaluateAsFloat(number, context_)) {
    return constant(type, number.bitcastToAPInt().getZExtValue());
  }
  if (site.name == "__builtin_expect") return values(arguments).at(0);

  const clang::FunctionDecl* definition = callee->getDefinition();
  const auto is_as_declared = [&](const clang::Expr* given, const clang::ParmVarDecl* declared) {
    return type_of(given) == owner_.type_of(declared->getType());
  };
  if (definition != nullptr
          ? !std::ranges::equal(arguments, definition->parameters(), is_as_declared)
          : !callee->isImplicit() && callee->getBuiltinID() == 0 &&
                !context_.getSourceManager().isInSystemHeader(
                    callee->getCanonicalDecl()->getLocation())) {
    return stop(Op::unsupported, "a call of " + site.name + " that matches no definition", type);
  }
  if (definition == nullptr && site.name.ends_with("barrier") && !arguments.empty()) {
    const auto* flags = llvm::dyn_cast<clang::IntegerLiteral>(arguments[0]->IgnoreParenCasts());
    if (flags != nullptr && !flags->getValue().isZero() &&
        !owner_.is_from_macro(flags->getLocation(), "CLK_")) {
      return stop(Op::unsupported, "a barrier whose flags are a number", type);
    }
  }

  if (definition != nullptr) site.function = owner_.function_index(*definition);
  return emit_call(expression, std::move(site), {});
}

ir::Register FunctionLowering::emit_call(const clang::CallExpr& expression, ir::Call site,
                                         const std::vector<ir::Operand>& captures) {
  const ir::Type type = type_of(&expression);
  const std::vector<const clang::Expr*> arguments(expression.arg_begin(), expression.arg_end());
  const std::vector<Register> passed = values(arguments);
  for (std::size_t i = 0; i < passed.size(); ++i) {
    site.arguments.push_back(owner_.operand_of(passed[i], arguments[i]->getType()));
  }
  site.arguments.insert(site.arguments.end(), captures.begin(), captures.end());
  const bool returns_struct = is_aggregate(expression.getType());
  const Register object = returns_struct ? temporary_object(expression.getType()).at : 0;
  if (returns_struct) site.arguments.push_back({object, type});
  const Op op = site.function != 0 ? Op::call : Op::builtin;
  owner_.module.calls.push_back(std::move(site));
  const Register result = compute({.op = op, .type = type, .n = owner_.module.calls.size() - 1});
  sequence_point();
  return returns_struct ? object : result;
}

// A block is a function that takes its captures after its arguments. They are copied where its
// literal stands, and its value is not used.
ir::Register FunctionLowering::capture(const clang::BlockDecl& block) {
  std::vector<ir::Operand> copies;
  for (const clang::BlockDecl::Capture& captured : block.captures()) {
    const Place variable = variable_place(*captured.getVariable());
    const ir::Type type = owner_.type_of(variable.type);
    copies.push_back({fresh_registers(type), type});
    emit({.op = Op::move, .type = type, .result = copies.back().at, .a = load(variable)});
  }
  captures_[&block] = std::move(copies);
  return compute({.op = Op::any, .type = pointer_type()});
}

// A block variable cannot change, so its initialiser says which block it is.
ir::Register FunctionLowering::call_block(const clang::CallExpr& expression) {
  const clang::Expr* callee = expression.getCallee()->IgnoreParenCasts();
  std::set<const clang::Decl*> seen;
  value(callee);
  while (const auto* reference = llvm::dyn_cast<clang::DeclRefExpr>(callee)) {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(reference->getDecl());
    if (variable == nullptr || !variable->hasInit() || !seen.insert(variable).second) break;
    callee = variable->getInit()->IgnoreParenCasts();
  }
  const auto* literal = llvm::dyn_cast<clang::BlockExpr>(callee);
  const clang::BlockDecl* block = literal != nullptr ? literal->getBlockDecl() : nullptr;
  if (block == nullptr || block->getNumParams() != expression.getNumArgs() ||
      (block->hasCaptures() && !captures_.contains(block))) {
    return stop(Op::unsupported, "a call of this block", type_of(&expression));
  }
  return emit_call(expression, {.function = owner_.function_index(*literal)},
                   captures_.lookup(block));
}

}  // namespace clstress::frontend
