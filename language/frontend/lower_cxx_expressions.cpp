// The values and calls of C++. A member function takes `this` before its other arguments.
#include "language/frontend/lowering.hpp"

namespace clstress::frontend {

std::optional<ir::Register> FunctionLowering::cxx_value(const clang::Expr* expression) {
  using namespace clang;  // For the many kinds of node.
  const QualType whole = expression->getType();
  const ir::Type type = type_of(expression);
  if (const auto* node = dyn_cast<ExprWithCleanups>(expression)) {
    Register result = 0;
    full_expression([&] { result = value(node->getSubExpr()); });
    return result;
  }
  if (const auto* node = dyn_cast<ConstantExpr>(expression);
      node != nullptr && node->getResultAPValueKind() == APValue::Int && !depends_on_device(node)) {
    return constant(type, node->getAPValueResult().getInt().extOrTrunc(64).getZExtValue());
  }
  if (is_aggregate(whole) && expression->isPRValue()) {
    return materialise(expression, whole,
                       keeps_its_address(whole) ? Lifetime::expression : Lifetime::unspecified)
        .at;
  }
  if (const Expr* inner = inside_wrapper(*expression)) return value(inner);
  // Choosing between values, and not addresses, lets an inexact condition give a range.
  if (const auto* node = dyn_cast<ConditionalOperator>(expression);
      node != nullptr && !is_aggregate(whole)) {
    return conditional(*node);
  }
  if (expression->isGLValue()) return std::nullopt;
  if (isa<CXXThisExpr>(expression)) return this_value();
  if (isa<ArrayInitIndexExpr>(expression)) return constant(type, array_index_);
  if (isa<CXXNullPtrLiteralExpr, GNUNullExpr, CXXScalarValueInitExpr, ImplicitValueInitExpr>(
          expression)) {
    return constant(type, 0);
  }
  if (const auto* node = dyn_cast<MemberExpr>(expression)) {
    const auto* enumerator = dyn_cast<EnumConstantDecl>(node->getMemberDecl());
    if (enumerator == nullptr) return std::nullopt;
    discard(node->getBase());
    return constant(type, enumerator->getInitVal().extOrTrunc(64).getZExtValue());
  }
  if (const auto* node = dyn_cast<BinaryOperator>(expression);
      node != nullptr && node->isPtrMemOp()) {
    return stop(Op::unsupported, "a pointer to a member", type);
  }
  return std::nullopt;
}

ir::Register FunctionLowering::call_cxx(const clang::CallExpr& expression,
                                        std::optional<Register> result) {
  const clang::FunctionDecl* callee = expression.getDirectCallee();
  if (callee == nullptr || llvm::isa<clang::CXXDestructorDecl>(callee)) {
    return stop(Op::unsupported, "an indirect call, or a call of a destructor",
                expression.isGLValue() ? pointer_type() : type_of(&expression));
  }
  Invocation given{.arguments = {expression.arg_begin(), expression.arg_end()}, .result = result};
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(callee);
  const auto* member =
      llvm::dyn_cast<clang::MemberExpr>(expression.getCallee()->IgnoreParenImpCasts());
  if (member != nullptr && method != nullptr && method->isInstance()) {
    given.arguments.insert(given.arguments.begin(), member->getBase());
  } else if (member != nullptr) {
    discard(member->getBase());
  }
  if (method != nullptr && method->isTrivial()) {  // An assignment.
    std::array<Place, 2> sides;
    unordered(given.arguments, [&](std::size_t i) {
      const clang::Expr* side = given.arguments[i];
      sides.at(i) = side->isGLValue() ? place(side)
                                      : place_at(value(side), side->getType()->getPointeeType());
    });
    copy_object(sides[0], sides[1]);
    return sides[0].at;
  }
  return invoke(*callee, given);
}

ir::Register FunctionLowering::invoke(const clang::FunctionDecl& callee, const Invocation& given) {
  const clang::QualType returned = callee.getReturnType();
  const ir::Type type = owner_.type_of(returned);
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&callee);
  const std::size_t objects = method != nullptr && method->isInstance() && !given.object ? 1 : 0;
  const clang::FunctionDecl* definition = nullptr;
  if (!callee.hasBody(definition) || given.arguments.size() != objects + callee.getNumParams()) {
    return stop(Op::unsupported,
                "a call of " + callee.getNameAsString() + " that matches no definition", type);
  }

  ir::Call site{.name = callee.getNameAsString(), .function = owner_.function_index(*definition)};
  if (given.object) site.arguments.push_back({*given.object, pointer_type()});
  unordered(given.arguments, [&](std::size_t i) {
    const clang::Expr* argument = given.arguments[i];
    if (i < objects && argument->getType()->isPointerType()) {
      const Place object = place_at(value(argument), argument->getType()->getPointeeType());
      site.arguments.push_back({address_of(object), pointer_type()});
    } else if (i < objects || callee.getParamDecl(i - objects)->getType()->isReferenceType()) {
      site.arguments.push_back({reference_to(argument), pointer_type()});
    } else if (is_aggregate(argument->getType())) {
      const Place object = materialise(argument, argument->getType(), Lifetime::unspecified);
      site.arguments.push_back({object.at, pointer_type()});
    } else {
      site.arguments.push_back(owner_.operand_of(value(argument), argument->getType()));
    }
  });
  std::optional<Register> object = given.result;
  if (is_aggregate(returned) && !object) object = temporary_object(returned).at;
  if (object) site.arguments.push_back({*object, type});
  owner_.module.calls.push_back(std::move(site));
  const Register result =
      compute({.op = Op::call, .type = type, .n = owner_.module.calls.size() - 1});
  sequence_point();
  return object.value_or(result);
}

}  // namespace clstress::frontend
