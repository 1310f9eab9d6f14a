#include "language/frontend/indexer.hpp"

namespace clstress::frontend {
namespace {

Kind kind_of_expression(const clang::Expr& expression) {
  using clang::Stmt;
  switch (expression.getStmtClass()) {
    case Stmt::IntegerLiteralClass:
    case Stmt::FloatingLiteralClass:
    case Stmt::CharacterLiteralClass:
    case Stmt::CXXBoolLiteralExprClass: return Kind::literal;
    case Stmt::StringLiteralClass: return Kind::string;
    case Stmt::DeclRefExprClass: return Kind::reference;
    case Stmt::ParenExprClass: return Kind::parentheses;
    case Stmt::UnaryOperatorClass: return Kind::unary;
    case Stmt::BinaryOperatorClass:
    case Stmt::CompoundAssignOperatorClass:
      return llvm::cast<clang::BinaryOperator>(expression).isAssignmentOp() ? Kind::assignment
                                                                            : Kind::binary;
    case Stmt::ConditionalOperatorClass: return Kind::conditional;
    case Stmt::CallExprClass: return Kind::call;
    case Stmt::ArraySubscriptExprClass: return Kind::subscript;
    case Stmt::MemberExprClass: return Kind::member;
    case Stmt::ExtVectorElementExprClass: return Kind::swizzle;
    case Stmt::CStyleCastExprClass: return Kind::cast;
    case Stmt::CompoundLiteralExprClass: return Kind::compound_literal;
    case Stmt::InitListExprClass: return Kind::initialiser_list;
    case Stmt::UnaryExprOrTypeTraitExprClass: return Kind::size_of;
    case Stmt::BlockExprClass: return Kind::block_literal;
    default: return Kind::other_expression;
  }
}

// Where a call names a sampler of the program's scope, Clang keeps only that sampler's initialiser.
const clang::VarDecl* sampler_replaced_by(const clang::Expr& argument, clang::ASTContext& context) {
  if (!argument.getType()->isSamplerT()) return nullptr;
  for (const clang::Decl* declaration : context.getTranslationUnitDecl()->decls()) {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
    const clang::Expr* value = variable != nullptr ? variable->getInit() : nullptr;
    if (value != nullptr && value->IgnoreImpCasts() == argument.IgnoreImpCasts()) return variable;
  }
  return nullptr;
}

}  // namespace

void Indexer::index_constant(const clang::Expr* written) {
  const bool outer = std::exchange(needs_constant_, true);
  index_expression(written);
  needs_constant_ = outer;
}

void Indexer::index_expression(const clang::Expr* written, bool is_read) {
  if (written == nullptr) {
    close(open(Kind::absent, {}));
    return;
  }
  const clang::Expr* expression = written;
  std::optional<std::int64_t> value;
  for (;;) {
    if (const auto* cast = llvm::dyn_cast<clang::ImplicitCastExpr>(expression)) {
      is_read = is_read || cast->getCastKind() == clang::CK_LValueToRValue;
      expression = cast->getSubExpr();
    } else if (const auto* full = llvm::dyn_cast<clang::FullExpr>(expression)) {
      const auto* constant = llvm::dyn_cast<clang::ConstantExpr>(full);
      if (constant != nullptr && constant->getResultAPValueKind() == clang::APValue::Int) {
        value = constant->getAPValueResult().getInt().tryExtValue();
      }
      expression = full->getSubExpr();
    } else if (const clang::Expr* inner = inside_implicit_cxx(*expression)) {
      expression = inner;
    } else {
      break;
    }
  }

  const Index index = open(kind_of_expression(*expression), expression->getSourceRange());
  records_[index].type = types_.index_of(expression->getType());
  records_[index].converted = types_.index_of(written->getType());
  Node& opened = node(index);
  opened.editable = opened.editable && !expression->containsErrors();
  opened.value = value;
  opened.is_lvalue = expression->isLValue();
  opened.is_read = is_read && opened.is_lvalue;
  opened.needs_constant = needs_constant_;
  opened.has_side_effects = opened.kind == Kind::assignment ||
                            llvm::isa<clang::StmtExpr, clang::AtomicExpr>(expression) ||
                            (opened.is_read && expression->getType().isVolatileQualified());
  opened.is_cxx = expression->isInstantiationDependent() && !expression->containsErrors();
  if (!index_cxx_expression(index, *expression)) index_expression_parts(index, *expression);
  close(index);
}

void Indexer::index_expression_parts(Index index, const clang::Expr& expression) {
  using llvm::dyn_cast;
  if (const auto* call = dyn_cast<clang::CallExpr>(&expression)) return index_call(index, *call);
  if (const auto* cast = dyn_cast<clang::CStyleCastExpr>(&expression))
    return index_cast(index, *cast);
  if (const auto* list = dyn_cast<clang::InitListExpr>(&expression))
    return index_list(index, *list);
  if (const auto* inner = dyn_cast<clang::ParenExpr>(&expression)) {
    return index_expression(inner->getSubExpr(), node(index).is_read);
  }
  if (const auto* designated = dyn_cast<clang::DesignatedInitExpr>(&expression)) {
    node(index).editable = false;
    return index_expression(designated->getInit());
  }
  if (const auto* block = dyn_cast<clang::BlockExpr>(&expression)) {
    const bool outer = std::exchange(needs_constant_, false);
    index_parameters(block->getBlockDecl()->parameters(), std::nullopt);
    index_statement(block->getBody());
    needs_constant_ = outer;
    return;
  }

  if (const auto* statements = dyn_cast<clang::StmtExpr>(&expression)) {
    // Its uses and jumps must be known, but it cannot be edited: its last statement is a value.
    index_statement(statements->getSubStmt());
    for (auto inner = static_cast<Index>(records_.size()); --inner > index;)
      node(inner).editable = false;
    return;
  }

  if (const auto* literal = dyn_cast<clang::CompoundLiteralExpr>(&expression)) {
    const std::optional<Range> type = map_.bracketed(node(index).range.begin, '(');
    require(index, &Node::type_range, type);
    const auto* parts = dyn_cast<clang::InitListExpr>(literal->getInitializer());
    if (parts != nullptr && expression.getType()->isVectorType()) {
      node(index).kind = Kind::vector_literal;
      node(index).is_lvalue = node(index).is_read = false;
      return index_list(index, *parts);
    }
  } else if (const auto* integer = dyn_cast<clang::IntegerLiteral>(&expression)) {
    node(index).value = static_cast<std::int64_t>(integer->getValue().getLimitedValue());
  } else if (const auto* reference = dyn_cast<clang::DeclRefExpr>(&expression)) {
    set_name(index, reference->getDecl()->getNameAsString(), reference->getLocation());
    refer(index, reference->getDecl());
  } else if (const auto* unary = dyn_cast<clang::UnaryOperator>(&expression)) {
    set_name(index, clang::UnaryOperator::getOpcodeStr(unary->getOpcode()),
             unary->getOperatorLoc());
    node(index).is_postfix = unary->isPostfix();
    node(index).has_side_effects |= unary->isIncrementDecrementOp();
  } else if (const auto* binary = dyn_cast<clang::BinaryOperator>(&expression)) {
    set_name(index, binary->getOpcodeStr(), binary->getOperatorLoc());
  } else if (const auto* member = dyn_cast<clang::MemberExpr>(&expression)) {
    set_name(index, member->getMemberDecl()->getNameAsString(), member->getMemberLoc());
    refer(index, member->getMemberDecl());
    node(index).is_arrow = member->isArrow();
  } else if (const auto* swizzle = dyn_cast<clang::ExtVectorElementExpr>(&expression)) {
    set_name(index, swizzle->getAccessor().getName(), swizzle->getAccessorLoc());
    node(index).is_arrow = swizzle->isArrow();
  }
  for (const clang::Stmt* child : expression.children()) {
    if (const auto* operand = llvm::dyn_cast_or_null<clang::Expr>(child)) index_expression(operand);
  }
}

void Indexer::index_call(Index index, const clang::CallExpr& call) {
  const auto* callee = llvm::dyn_cast_or_null<clang::NamedDecl>(call.getCalleeDecl());
  set_name(index, callee != nullptr ? callee->getNameAsString() : "",
           call.getCallee()->getSourceRange());
  require(index, &Node::list_range, map_.bracketed(node(index).name_range.end, '('));
  refer(index, callee);
  // Clang forgets where it named a built-in that it adapted to an address space, as to_global. The
  // call, and all that begins with it, then seem to begin at the first argument.
  if (call.getCallee()->getBeginLoc().isInvalid()) {
    for (const Index outer : open_) {
      if (node(outer).range.begin == node(index).range.begin) node(outer).editable = false;
    }
  }
  node(index).has_side_effects = callee == nullptr || !(callee->hasAttr<clang::ConstAttr>() ||
                                                        callee->hasAttr<clang::PureAttr>());
  for (const clang::Expr* argument : call.arguments()) {
    if (argument->isDefaultArgument()) continue;
    const clang::VarDecl* sampler = sampler_replaced_by(*argument, context_);
    if (sampler == nullptr) {
      index_expression(argument);
      continue;
    }
    const Index reference = open(Kind::reference, {});
    records_[reference].type = records_[reference].converted = types_.index_of(argument->getType());
    node(reference).name = sampler->getNameAsString();
    refer(reference, sampler);
    close(reference);
  }
}

void Indexer::index_cast(Index index, const clang::CStyleCastExpr& cast) {
  const std::optional<Range> type = map_.bracketed(node(index).range.begin, '(');
  require(index, &Node::type_range, type);
  const auto operand = static_cast<Index>(records_.size());
  index_expression(cast.getSubExpr());
  // Clang makes (int4)(x) a cast of x, and forgets the second pair of parentheses.
  const auto parts =
      type && cast.getType()->isVectorType() ? map_.bracketed(type->end + 1, '(') : std::nullopt;
  if (parts && (!located_[operand] || node(operand).range.begin >= parts->begin)) {
    node(index).kind = Kind::vector_literal;
    node(index).list_range = *parts;
    node(index).range.end = std::max(node(index).range.end, parts->end + 1);
  }
}

void Indexer::index_list(Index index, const clang::InitListExpr& list) {
  const clang::InitListExpr& written =
      list.getSyntacticForm() != nullptr ? *list.getSyntacticForm() : list;
  const std::optional<Range> range = map_.range_of(written.getSourceRange());
  const char opening = range && source_[range->begin] == '(' ? '(' : '{';
  require(index, &Node::list_range, range ? map_.bracketed(range->begin, opening) : std::nullopt);
  for (const clang::Expr* element : written.inits()) {
    // The written form has no conversions, but each lvalue in it is loaded.
    if (element != nullptr) index_expression(element, !element->getType()->isArrayType());
  }
}

}  // namespace clstress::frontend
