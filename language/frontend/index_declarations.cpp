#include "language/frontend/clang_versions.hpp"
#include "language/frontend/indexer.hpp"

namespace clstress::frontend {
namespace {

// A struct that is only named in passing, as in `struct node *next`, gets no declaration node.
bool is_written(const clang::Decl& declaration) {
  if (declaration.isImplicit()) return false;
  if (const auto* instance = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(&declaration)) {
    return instance->isExplicitSpecialization();
  }
  if (const auto* instance = llvm::dyn_cast<clang::VarTemplateSpecializationDecl>(&declaration)) {
    return instance->isExplicitSpecialization();
  }
  if (const auto* tag = llvm::dyn_cast<clang::TagDecl>(&declaration)) {
    return tag->isThisDeclarationADefinition() || tag->isFreeStanding();
  }
  return llvm::isa<clang::DeclaratorDecl, clang::TypedefNameDecl>(declaration);
}

}  // namespace

void Indexer::index_members(const clang::DeclContext& scope) {
  std::vector<const clang::Decl*> group;
  std::uint32_t group_end = 0;
  const auto flush = [&] {
    if (!group.empty()) index_group(group);
    group.clear();
  };
  for (const clang::Decl* declaration : scope.decls()) {
    if (declaration->isImplicit() || !map_.in_kernel_file(declaration->getLocation())) continue;
    if (!is_written(*declaration)) {
      if (!context_.getLangOpts().CPlusPlus || llvm::isa<clang::TagDecl>(declaration)) continue;
      flush();
      index_cxx_declaration(*declaration);
      continue;
    }
    if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration)) {
      flush();
      index_function(*function);
      continue;
    }
    const std::optional<Range> range = map_.range_of(declaration->getSourceRange());
    if (!range || range->begin >= group_end) flush();
    group.push_back(declaration);
    group_end = range ? map_.semicolon_end(range->end, false).value_or(0) : 0;
  }
  flush();
}

void Indexer::index_group(llvm::ArrayRef<const clang::Decl*> group, clang::SourceRange statement) {
  // In `typedef struct {...} name` the last declaration is the one that begins first.
  const Index index =
      open(Kind::declaration, statement.isValid() ? statement : group.back()->getSourceRange());
  for (const clang::Decl* declaration : group) {
    if (is_written(*declaration)) index_declared(*declaration);
  }
  if (statement.isInvalid()) end_at_semicolon(index, false);
  close(index);
}

Indexer::Index Indexer::open_declared(Kind kind, const clang::NamedDecl& declaration,
                                      clang::QualType type) {
  const Index index = open(kind, declaration.getSourceRange());
  records_[index].type = records_[index].converted = types_.index_of(type);
  if (declaration.getIdentifier() != nullptr) {
    set_name(index, declaration.getName(), declaration.getLocation());
  } else {
    node(index).name_range = {node(index).range.end, node(index).range.end};
  }
  node(index).is_cxx = context_.getLangOpts().CPlusPlus && is_cxx_type(type);
  node(index).type_range = {node(index).range.begin, node(index).name_range.begin};
  declared_.try_emplace(declaration.getCanonicalDecl(), index);
  return index;
}

void Indexer::index_declared(const clang::Decl& declaration) {
  if (const auto* tag = llvm::dyn_cast<clang::TagDecl>(&declaration)) {
    index_tag(*tag);
  } else if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration)) {
    const clang::QualType type = variable->getType();
    const Index index = open_declared(Kind::variable, *variable, type);
    node(index).is_static = variable->getStorageClass() == clang::SC_Static;
    const auto* construction = llvm::dyn_cast_or_null<clang::CXXConstructExpr>(variable->getInit());
    const bool is_by_default = construction != nullptr && construction->getNumArgs() == 0 &&
                               construction->getParenOrBraceRange().isInvalid();
    node(index).is_cxx |= variable->isConstexpr() || variable->isStaticDataMember() ||
                          variable->getDescribedVarTemplate() != nullptr ||
                          (variable->getInitStyle() != clang::VarDecl::CInit && !is_by_default);
    // The initialiser of a range's variable is not in the text.
    if (const clang::Expr* initialiser = variable->getInit();
        initialiser != nullptr && !is_by_default && !variable->isCXXForRangeDecl()) {
      declared_[variable->getCanonicalDecl()] = index;
      if (variable->hasGlobalStorage() || type->isSamplerT() || variable->isConstexpr()) {
        index_constant(initialiser);
      } else {
        index_expression(initialiser);
      }
    }
    close(index);
  } else if (const auto* field = llvm::dyn_cast<clang::FieldDecl>(&declaration)) {
    const Index index = open_declared(Kind::field, *field, field->getType());
    node(index).is_cxx |= !is_c_tag(*field->getParent());
    if (field->getInClassInitializer() != nullptr) index_expression(field->getInClassInitializer());
    mark_descendants_as_cxx(index);
    close(index);
  } else if (const auto* alias = llvm::dyn_cast<clang::TypedefNameDecl>(&declaration)) {
    close(open_declared(Kind::alias, *alias, alias->getUnderlyingType()));
  }
}

void Indexer::index_tag(const clang::TagDecl& tag) {
  const Index index = open_declared(tag.isEnum() ? Kind::enumeration : Kind::record, tag,
                                    type_declared_by(tag, context_));
  if (tag.isThisDeclarationADefinition()) {
    declared_[tag.getCanonicalDecl()] = index;
    const std::optional<Range> braces = map_.range_of(tag.getBraceRange());
    require(index, &Node::list_range, braces ? map_.bracketed(braces->begin, '{') : std::nullopt);
  }
  if (const auto* enumeration = llvm::dyn_cast<clang::EnumDecl>(&tag)) {
    for (const clang::EnumConstantDecl* constant : enumeration->enumerators()) {
      const Index enumerator = open_declared(Kind::enumerator, *constant, constant->getType());
      node(enumerator).value = constant->getInitVal().tryExtValue();
      if (constant->getInitExpr() != nullptr) index_constant(constant->getInitExpr());
      close(enumerator);
    }
  } else {
    index_members(tag);
  }
  close(index);
}

void Indexer::index_function(const clang::FunctionDecl& function) {
  const Index index = open_declared(Kind::function, function, function.getReturnType());
  node(index).is_kernel = is_kernel(function);
  node(index).is_static = function.isStatic();
  node(index).is_inline = function.isInlineSpecified();
  node(index).is_cxx = is_cxx_function(function);
  if (function.getIdentifier() == nullptr) {
    // A constructor of a template is named with its arguments.
    const std::string name = function.getNameAsString();
    set_name(index, function.isOverloadedOperator() ? name : name.substr(0, name.find('<')),
             function.getNameInfo().getSourceRange());
  } else if (const auto* arguments = function.getTemplateSpecializationArgsAsWritten()) {
    require(index, &Node::name_range,
            map_.range_of({function.getLocation(), arguments->RAngleLoc}));
  }
  refer(index, &function);

  const auto list =
      node(index).editable ? map_.bracketed(node(index).name_range.end, '(') : std::nullopt;
  require(index, &Node::list_range, list);
  index_parameters(function.parameters(), list);
  if (function.doesThisDeclarationHaveABody() && !function.isDefaulted()) {
    declared_[function.getCanonicalDecl()] = index;
    if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function)) {
      for (const clang::CXXCtorInitializer* member : constructor->inits()) {
        if (!member->isWritten()) continue;
        const Index initialiser = open(Kind::other_expression, member->getSourceRange());
        node(initialiser).is_cxx = true;
        refer(initialiser, member->getAnyMember());
        index_expression(member->getInit());
        mark_descendants_as_cxx(initialiser);
        close(initialiser);
      }
    }
    index_statement(function.getBody());
    if (function.isConstexpr()) mark_descendants_as_cxx(index);
  } else {
    end_at_semicolon(index, false);
  }
  close(index);
}

void Indexer::index_parameters(llvm::ArrayRef<clang::ParmVarDecl*> parameters,
                               std::optional<Range> list) {
  const std::vector<Range> items = list ? map_.items_of(*list) : std::vector<Range>();
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Index index = open_declared(Kind::parameter, *parameters[i], parameters[i]->getType());
    Node& parameter = node(index);
    // Clang's range leaves out attributes, and the qualifiers that end an unnamed parameter.
    if (items.size() == parameters.size() && parameter.editable) {
      parameter.range = items[i];
      if (parameter.name.empty()) parameter.name_range = {items[i].end, items[i].end};
      parameter.type_range = {items[i].begin, parameter.name_range.begin};
    }
    close(index);
  }
}

}  // namespace clstress::frontend
