// Attributes, struct members, parameters and variables.
#include <clang/AST/Attr.h>

#include "language/frontend/clang_versions.hpp"
#include "language/frontend/restrictions.hpp"
#include "language/frontend/walk.hpp"

namespace clstress::frontend {
namespace {

bool is_ndrange(clang::QualType type) {
  const clang::RecordDecl* record = type->getAsRecordDecl();
  const clang::TypedefNameDecl* alias = record ? record->getTypedefNameForAnonDecl() : nullptr;
  return alias != nullptr && alias->getName() == "ndrange_t";
}

bool is_shared_event(clang::QualType type) {
  const clang::LangAS space = type.getAddressSpace();
  return type->isEventT() &&
         (space == clang::LangAS::opencl_global || space == clang::LangAS::opencl_local ||
          space == clang::LangAS::opencl_constant);
}

bool is_in_outermost_scope(const clang::VarDecl& variable, const clang::FunctionDecl& function) {
  return llvm::any_of(function.getBody()->children(), [&](const clang::Stmt* statement) {
    const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(statement);
    return declarations != nullptr && llvm::is_contained(declarations->decls(), &variable);
  });
}

}  // namespace

void Restrictions::check_declaration(const clang::Decl& declaration) {
  const clang::SourceLocation where = declaration.getLocation();
  for (const clang::Attr* attribute : declaration.attrs()) check_attribute(*attribute);
  if (const auto* named = llvm::dyn_cast<clang::NamedDecl>(&declaration)) check_name(*named);

  if (llvm::isa<clang::FileScopeAsmDecl>(declaration) ||
      declaration.hasAttr<clang::AsmLabelAttr>()) {
    report(Severity::forbidden, "assembly", where, "inline assembly is not part of OpenCL C");
  } else if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration)) {
    check_type(function->getReturnType(), where);
    for (const clang::ParmVarDecl* parameter : function->parameters()) {
      check_parameter(*parameter, is_kernel(*function));
    }
  } else if (const auto* block = llvm::dyn_cast<clang::BlockDecl>(&declaration)) {
    for (const clang::ParmVarDecl* parameter : block->parameters()) {
      check_parameter(*parameter, false);
    }
  } else if (const auto* field = llvm::dyn_cast<clang::FieldDecl>(&declaration)) {
    check_field(*field);
  } else if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration)) {
    check_variable(*variable);
  } else if (const auto* alias = llvm::dyn_cast<clang::TypedefNameDecl>(&declaration)) {
    const clang::QualType type = alias->getUnderlyingType();
    if (llvm::isa<clang::VectorType>(type.getTypePtr())) {
      report(Severity::extension, "compiler-type", where,
             fmt::format("'{}' is made a vector by a compiler's attribute, not OpenCL's",
                         alias->getNameAsString()));
    }
    if (!type->isHalfType()) check_type(type, where);
  }
}

// No version has noinline or always_inline, but they are in such wide use that they pass.
void Restrictions::check_attribute(const clang::Attr& attribute) {
  const clang::SourceLocation where = attribute.getLocation();
  if (attribute.isImplicit() || !attribute.isGNUAttribute() || files_.isInSystemHeader(where)) {
    return;
  }
  if (llvm::isa<clang::OpenCLUnrollHintAttr>(attribute)) {
    if (version_ >= 200) return;
    report(Severity::extension, "later-version", where,
           "'opencl_unroll_hint' is defined only from OpenCL C 2.0");
  } else if (!llvm::isa<clang::ReqdWorkGroupSizeAttr, clang::WorkGroupSizeHintAttr,
                        clang::VecTypeHintAttr, clang::AlignedAttr, clang::PackedAttr,
                        clang::NoInlineAttr, clang::AlwaysInlineAttr>(attribute)) {
    report(Severity::extension, "compiler-attribute", where,
           fmt::format("'{}' is a compiler's attribute, not OpenCL's", attribute.getSpelling()));
  }
}

void Restrictions::check_field(const clang::FieldDecl& field) {
  const clang::SourceLocation where = field.getLocation();
  check_type(field.getType(), where);
  if (field.getType()->isIncompleteArrayType()) {
    report(Severity::forbidden, "flexible-array", where,
           fmt::format("'{}' is a flexible array member, which OpenCL C does not support",
                       field.getNameAsString()));
  }
  if (context_.getBaseElementType(field.getType())->isEventT()) {
    report(Severity::forbidden, "misplaced-type", where,
           "event_t cannot be used in a struct or union");
  }
}

void Restrictions::check_parameter(const clang::ParmVarDecl& parameter, bool of_kernel) {
  if (parameter.isInvalidDecl()) return;
  check_declaration(parameter);
  const clang::SourceLocation where = parameter.getLocation();
  const clang::QualType type = parameter.getType();
  if (type->isImageType() && (type.isConstQualified() || type.isVolatileQualified())) {
    report(Severity::forbidden, "qualified-image", where, "an image cannot be const or volatile");
  }
  if (of_kernel && type->isClkEventT()) {
    report(Severity::forbidden, "misplaced-type", where, "a kernel cannot take a clk_event_t");
  }
  if (const auto* pipe = type->getAs<clang::PipeType>()) {
    const clang::QualType packet = pipe->getElementType();
    if (packet->isBooleanType() || packet->isPointerType()) {
      report(Severity::forbidden, "pipe-packet", where,
             "a pipe's packets must be made of integers and floating-point numbers");
    }
  }
}

void Restrictions::check_variable(const clang::VarDecl& variable) {
  const clang::SourceLocation where = variable.getLocation();
  check_type(variable.getType(), where);
  check_cxx_variable(variable);
  const clang::QualType element = context_.getBaseElementType(variable.getType());
  if (is_shared_event(element->isPointerType() ? element->getPointeeType() : element)) {
    report(Severity::forbidden, "misplaced-type", where,
           "an event_t cannot be in the global, local or constant address space");
  }
  if (variable.isFileVarDecl() && (element->isQueueT() || element->isClkEventT() ||
                                   element->isReserveIDT() || is_ndrange(element))) {
    report(Severity::forbidden, "misplaced-type", where,
           fmt::format("a variable at program scope cannot have type '{}'",
                       element.getUnqualifiedType().getAsString()));
  }
  if (element->isSamplerT() && !llvm::isa<clang::ParmVarDecl>(variable)) {
    check_sampler_variable(variable);
  }
}

void Restrictions::check_sampler_variable(const clang::VarDecl& sampler) {
  const auto complain = [&](Severity severity, const char* kind, const char* text) {
    report(severity, kind, sampler.getLocation(),
           fmt::format("sampler '{}' {}", sampler.getNameAsString(), text));
  };
  if (!sampler.isFileVarDecl()) {
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(sampler.getDeclContext());
    if (function == nullptr || !is_kernel(*function)) {
      complain(Severity::forbidden, "sampler-in-helper",
               "must be declared at program scope or in a kernel, not in another function");
    } else if (function->hasBody() && !is_in_outermost_scope(sampler, *function)) {
      complain(
          Severity::extension, "sampler-in-inner-scope",
          "is not in the kernel's outermost scope, so its behaviour is implementation-defined");
    }
  }
  if (sampler.hasExternalStorage() || (sampler.hasInit() && sampler.getInit()->containsErrors())) {
    return;
  }
  const clang::Expr* value = sampler.hasInit() ? sampler.getInit()->IgnoreParenImpCasts() : nullptr;
  if (value == nullptr || !value->getType()->isIntegerType() || !value->isEvaluatable(context_)) {
    complain(Severity::forbidden, "sampler-initialiser",
             "must be initialised with an integer constant");
    return;
  }
  bool has_number = false;
  walk(value, [&](const clang::Stmt& part) {
    has_number |=
        llvm::isa<clang::IntegerLiteral>(part) && !files_.isInSystemMacro(part.getBeginLoc());
  });
  if (has_number) {
    complain(Severity::extension, "sampler-value",
             "is initialised with a number; only the CLK_* names have a defined meaning");
  }
}

}  // namespace clstress::frontend
