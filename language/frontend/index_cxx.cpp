// What only C++ has. A template is indexed as it is written, and not as it is instantiated.
#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>

#include "language/frontend/indexer.hpp"

namespace clstress::frontend {
namespace {

bool declares_in_header(const clang::Stmt& statement) {
  if (const auto* choice = llvm::dyn_cast<clang::IfStmt>(&statement)) {
    return choice->hasInitStorage() || choice->hasVarStorage();
  }
  if (const auto* selection = llvm::dyn_cast<clang::SwitchStmt>(&statement)) {
    return selection->hasInitStorage() || selection->hasVarStorage();
  }
  const auto* while_loop = llvm::dyn_cast<clang::WhileStmt>(&statement);
  return while_loop != nullptr && while_loop->hasVarStorage();
}

// Of such a statement.
const clang::Stmt* condition_of(const clang::Stmt& statement) {
  if (const auto* choice = llvm::dyn_cast<clang::IfStmt>(&statement)) return choice->getCond();
  const auto* selection = llvm::dyn_cast<clang::SwitchStmt>(&statement);
  return selection != nullptr ? selection->getCond()
                              : llvm::cast<clang::WhileStmt>(statement).getCond();
}

}  // namespace

bool is_cxx_type(clang::QualType type) {
  if (type->isDependentType() || type->isReferenceType() || type->getContainedAutoType()) {
    return true;
  }
  const clang::TagDecl* tag = type->getPointeeOrArrayElementType()->getAsTagDecl();
  return tag != nullptr && !is_c_tag(*tag);
}

bool is_cxx_function(const clang::FunctionDecl& function) {
  if (!function.getASTContext().getLangOpts().CPlusPlus || function.getBuiltinID() != 0) {
    return false;
  }
  if (llvm::isa<clang::CXXMethodDecl>(function)) return true;
  if (function.isImplicit()) return false;
  const clang::DeclContext* scope = function.getDeclContext()->getRedeclContext();
  return !scope->isTranslationUnit() || function.getIdentifier() == nullptr ||
         function.isConstexpr() ||
         function.getTemplatedKind() != clang::FunctionDecl::TK_NonTemplate ||
         !scope->lookup(function.getDeclName()).isSingleResult() ||
         is_cxx_type(function.getDeclaredReturnType()) ||
         llvm::any_of(function.parameters(), [](const clang::ParmVarDecl* parameter) {
           return parameter->hasDefaultArg() || is_cxx_type(parameter->getType());
         });
}

const clang::Decl* as_written(const clang::Decl* declaration) {
  const clang::Decl* pattern = nullptr;
  if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration)) {
    pattern = function->getTemplateInstantiationPattern(false);
  } else if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration)) {
    pattern = variable->getTemplateInstantiationPattern();
  } else if (const auto* field = llvm::dyn_cast<clang::FieldDecl>(declaration)) {
    const auto* owner = llvm::dyn_cast<clang::CXXRecordDecl>(field->getParent());
    if (const auto* written = owner ? owner->getTemplateInstantiationPattern() : nullptr) {
      pattern = written->lookup(field->getDeclName()).find_first<clang::FieldDecl>();
    }
  }
  return pattern != nullptr ? pattern : declaration;
}

const clang::Expr* inside_implicit_cxx(const clang::Expr& expression) {
  using llvm::dyn_cast;
  if (const auto* temporary = dyn_cast<clang::MaterializeTemporaryExpr>(&expression)) {
    return temporary->getSubExpr();
  }
  if (const auto* bound = dyn_cast<clang::CXXBindTemporaryExpr>(&expression)) {
    return bound->getSubExpr();
  }
  if (const auto* copy = dyn_cast<clang::CXXConstructExpr>(&expression)) {
    const bool is_implicit = copy->getNumArgs() > 0 && copy->getParenOrBraceRange().isInvalid() &&
                             !copy->getArg(0)->isDefaultArgument();
    return is_implicit ? copy->getArg(0) : nullptr;
  }
  const auto* call = dyn_cast<clang::CXXMemberCallExpr>(&expression);
  const bool converts = call != nullptr && call->getImplicitObjectArgument() != nullptr &&
                        llvm::isa_and_nonnull<clang::CXXConversionDecl>(call->getMethodDecl()) &&
                        call->getEndLoc() == call->getImplicitObjectArgument()->getEndLoc();
  return converts ? call->getImplicitObjectArgument() : nullptr;
}

void Indexer::mark_descendants_as_cxx(Index index) {
  for (auto inner = static_cast<Index>(records_.size()); --inner > index;)
    node(inner).is_cxx = true;
}

bool Indexer::index_cxx_declaration(const clang::Decl& declaration) {
  const auto first = static_cast<Index>(records_.size());
  const auto* pattern = llvm::dyn_cast<clang::TemplateDecl>(&declaration);
  const auto* linkage = llvm::dyn_cast<clang::LinkageSpecDecl>(&declaration);
  const auto* friendship = llvm::dyn_cast<clang::FriendDecl>(&declaration);
  const clang::Decl* inner = pattern != nullptr      ? pattern->getTemplatedDecl()
                             : friendship != nullptr ? friendship->getFriendDecl()
                                                     : nullptr;
  if (linkage != nullptr && !linkage->hasBraces() && !linkage->decls_empty()) {
    inner = *linkage->decls_begin();
  }

  if (inner != nullptr) {
    if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(inner)) {
      index_function(*function);
    } else if (!index_cxx_declaration(*inner)) {
      index_group({inner});
    }
    const std::optional<Range> whole = map_.range_of(declaration.getBeginLoc());
    if (whole) node(first).range.begin = std::min(node(first).range.begin, whole->begin);
    node(first).editable = node(first).editable && whole;
    node(first).is_cxx = node(first).is_cxx || linkage == nullptr;
    return true;
  }
  if (linkage != nullptr || llvm::isa<clang::NamespaceDecl>(declaration)) {
    open(Kind::namespace_, declaration.getSourceRange());
    const auto* named = llvm::dyn_cast<clang::NamespaceDecl>(&declaration);
    if (named != nullptr && !named->isAnonymousNamespace()) {
      set_name(first, named->getName(), named->getLocation());
    }
    const std::size_t brace = source_.find('{', node(first).range.begin);
    require(first, &Node::list_range, map_.bracketed(static_cast<std::uint32_t>(brace), '{'));
    index_members(*llvm::cast<clang::DeclContext>(&declaration));
  } else if (llvm::isa<clang::UsingDecl, clang::UsingDirectiveDecl, clang::NamespaceAliasDecl,
                       clang::StaticAssertDecl, clang::FriendDecl>(declaration)) {
    open(Kind::other_declaration, declaration.getSourceRange());
    end_at_semicolon(first, false);
  } else {
    return false;
  }
  node(first).is_cxx = true;
  close(first);
  return true;
}

bool Indexer::index_cxx_statement(const clang::Stmt& statement) {
  const auto* range_loop = llvm::dyn_cast<clang::CXXForRangeStmt>(&statement);
  if (range_loop == nullptr && !declares_in_header(statement)) return false;
  const Index index = open(range_loop != nullptr ? Kind::range_for : Kind::other_statement,
                           statement.getSourceRange());
  node(index).is_cxx = true;
  // No statement can be put before one that is in the header.
  const auto index_header = [&](const clang::Stmt* part) {
    const auto opened = static_cast<Index>(records_.size());
    index_statement(part);
    node(opened).editable = false;
    return opened;
  };
  if (range_loop != nullptr) {
    node(index_header(range_loop->getLoopVarStmt()) + 1).editable = false;
    index_expression(range_loop->getRangeInit());
    index_statement(range_loop->getBody());
  } else {
    bool is_in_header = true;
    for (const clang::Stmt* part : statement.children()) {
      if (!is_in_header) {
        index_statement(part);
      } else if (llvm::isa_and_nonnull<clang::DeclStmt>(part)) {
        index_header(part);
      } else if (const auto* value = llvm::dyn_cast_or_null<clang::Expr>(part)) {
        index_expression(value);
        is_in_header = part != condition_of(statement);
      }
    }
  }
  close(index);
  return true;
}

bool Indexer::index_cxx_expression(Index index, const clang::Expr& expression) {
  using llvm::dyn_cast;
  const auto index_operands = [&](const clang::Decl* callee, const auto& operands) {
    node(index).kind = Kind::other_expression;
    node(index).is_cxx = node(index).has_side_effects = true;
    refer(index, callee);
    for (const clang::Expr* operand : operands) {
      if (operand != nullptr && !operand->isDefaultArgument() && !operand->isImplicitCXXThis()) {
        index_expression(operand);
      }
    }
    return true;
  };
  if (const auto* lambda = dyn_cast<clang::LambdaExpr>(&expression)) {
    node(index).kind = Kind::lambda;
    node(index).is_cxx = true;
    for (const clang::LambdaCapture& capture : lambda->explicit_captures()) {
      if (!capture.capturesVariable()) continue;
      const Index reference = open(Kind::reference, {});
      node(reference).name = capture.getCapturedVar()->getNameAsString();
      refer(reference, capture.getCapturedVar());
      close(reference);
    }
    const bool outer = std::exchange(needs_constant_, false);
    index_parameters(lambda->getCallOperator()->parameters(), std::nullopt);
    index_statement(lambda->getBody());
    needs_constant_ = outer;
    const auto is_block = [&](Index around) { return node(around).kind == Kind::block; };
    if (std::ranges::none_of(open_, is_block)) mark_descendants_as_cxx(index);
    return true;
  }
  if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(&expression)) {
    // Unless it names its type, its range begins at a variable's name.
    if (!llvm::isa<clang::CXXTemporaryObjectExpr>(construction)) node(index).editable = false;
    return index_operands(construction->getConstructor(), construction->arguments());
  }
  if (const auto* member = dyn_cast<clang::MemberExpr>(&expression);
      member != nullptr && member->isImplicitAccess()) {
    node(index).kind = Kind::reference;
    set_name(index, member->getMemberDecl()->getNameAsString(), member->getMemberLoc());
    refer(index, member->getMemberDecl());
    return true;
  }
  const auto* call = dyn_cast<clang::CallExpr>(&expression);
  if (call == nullptr || !context_.getLangOpts().CPlusPlus) return false;
  const clang::FunctionDecl* callee = call->getDirectCallee();
  if (callee != nullptr && node(index).kind == Kind::call &&
      !llvm::isa<clang::CXXMethodDecl>(callee)) {
    node(index).is_cxx = is_cxx_function(*callee);
    return false;
  }
  std::vector<const clang::Expr*> operands(call->arg_begin(), call->arg_end());
  if (const auto* member = dyn_cast<clang::MemberExpr>(call->getCallee()->IgnoreParens())) {
    operands.insert(operands.begin(), member->getBase());
  } else if (callee == nullptr && !llvm::isa<clang::CXXOperatorCallExpr>(call)) {
    const auto named = static_cast<Index>(records_.size());
    index_expression(call->getCallee());
    node(named).editable = false;
  }
  return index_operands(callee, operands);
}

}  // namespace clstress::frontend
