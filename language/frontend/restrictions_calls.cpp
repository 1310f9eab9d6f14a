// Calls of the program's functions, of the compiler's built-ins and of OpenCL's.
#include <clang/AST/Attr.h>

#include "language/builtin_properties.hpp"
#include "language/frontend/clang_versions.hpp"
#include "language/frontend/restrictions.hpp"

namespace clstress::frontend {
namespace {

bool declares_local_memory(const clang::FunctionDecl& kernel) {
  return llvm::any_of(kernel.decls(), [](const clang::Decl* declaration) {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
    return variable != nullptr &&
           variable->getType().getAddressSpace() == clang::LangAS::opencl_local;
  });
}

// Empty if the argument is not an enumerator.
llvm::StringRef enumerator_name(const clang::Expr& argument) {
  const auto* reference = llvm::dyn_cast<clang::DeclRefExpr>(argument.IgnoreParenImpCasts());
  return reference != nullptr && llvm::isa<clang::EnumConstantDecl>(reference->getDecl())
             ? reference->getDecl()->getName()
             : "";
}

// The extension that defines an atom_* function for this operand.
std::string extension_of_atom(AtomicOperation operation, clang::QualType operand,
                              const clang::ASTContext& context) {
  using enum AtomicOperation;
  const char* set =
      llvm::is_contained({min, max, bit_and, bit_or, bit_xor}, operation) ? "extended" : "base";
  if (context.getTypeSize(operand) == 64) return fmt::format("cl_khr_int64_{}_atomics", set);
  const bool is_local = operand.getAddressSpace() == clang::LangAS::opencl_local;
  return fmt::format("cl_khr_{}_int32_{}_atomics", is_local ? "local" : "global", set);
}

// The feature of OpenCL C 3.0 that an order or scope needs, if the header does not ask for it.
const char* feature_of_enumerator(llvm::StringRef name) {
  if (name == "memory_scope_device") return "__opencl_c_atomic_scope_device";
  const bool is_acquire_release = llvm::is_contained(
      {"memory_order_acquire", "memory_order_release", "memory_order_acq_rel"}, name);
  return is_acquire_release ? "__opencl_c_atomic_order_acq_rel" : nullptr;
}

// `index` counts the call's orders: compare-and-exchange has a second one, for failure.
bool is_allowed_order(AtomicOperation operation, std::size_t index, llvm::StringRef order) {
  const bool only_writes =
      operation == AtomicOperation::store || operation == AtomicOperation::clear;
  const bool only_reads = operation == AtomicOperation::load || index == 1;
  if (order == "memory_order_acquire") return !only_writes;
  if (order == "memory_order_release") return !only_reads;
  return order != "memory_order_acq_rel" || (!only_reads && !only_writes);
}

bool is_stronger_order(llvm::StringRef failure, llvm::StringRef success) {
  if (failure == "memory_order_seq_cst") return !success.empty() && success != failure;
  return failure == "memory_order_acquire" && success == "memory_order_relaxed";
}

}  // namespace

void Restrictions::check_call(const clang::NamedDecl& caller, const clang::CallExpr& call) {
  const clang::SourceLocation where = call.getBeginLoc();
  const auto* block = llvm::dyn_cast_or_null<clang::VarDecl>(call.getCalleeDecl());
  if (block != nullptr && block->isFileVarDecl()) calls_[&caller].push_back({block, where});
  const clang::FunctionDecl* callee = call.getDirectCallee();
  if (callee == nullptr) return;

  const std::string name = callee->getNameAsString();
  if (const clang::FunctionDecl* definition = nullptr; callee->hasBody(definition)) {
    note_call(caller, *definition, where);
    if (is_kernel(*definition) && declares_local_memory(*definition)) {
      report(Severity::extension, "called-kernel", where,
             fmt::format("kernel '{}' declares local variables, so a call of it from another "
                         "kernel is implementation-defined",
                         name));
    }
  } else if (callee->isDefaulted() || (context_.getLangOpts().CPlusPlus && !callee->isUsed())) {
    return;
  } else if (name == "printf") {
    check_printf(call);
  } else if (name.starts_with("__") && callee->getBuiltinID() != 0) {
    if (!files_.isInSystemMacro(where)) {
      report(Severity::extension, "compiler-builtin", where,
             fmt::format("'{}' is a compiler's built-in, not OpenCL's", name));
    }
  } else if (callee->getBuiltinID() == 0 && !callee->isImplicit() &&
             !files_.isInSystemHeader(callee->getLocation())) {
    report(Severity::forbidden, "undefined-function", where,
           fmt::format("'{}' is called but never defined", name));
  } else if (!call.containsErrors()) {
    check_builtin_call(name, call);
  }
}

void Restrictions::check_printf(const clang::CallExpr& call) {
  for (unsigned i = 0; i < call.getNumArgs(); ++i) {
    const clang::Expr* argument = call.getArg(i)->IgnoreParenImpCasts();
    const clang::QualType type = call.getArg(i)->getType();
    const bool is_text = type->isPointerType() && type->getPointeeType()->isCharType();
    const bool is_named_format =
        i == 0 && llvm::isa<clang::DeclRefExpr>(argument) && argument->getType()->isArrayType();
    if (is_text && !is_named_format && !llvm::isa<clang::StringLiteral>(argument)) {
      report(Severity::forbidden, "printf-string", argument->getBeginLoc(),
             "printf takes only literal strings");
    }
  }
}

// Clang declares an extension's functions whether or not a pragma has enabled it.
void Restrictions::check_builtin_call(const std::string& name, const clang::CallExpr& call) {
  const BuiltinProperties* properties = find_builtin_properties(name);
  if (properties == nullptr) return;
  const clang::SourceLocation where = call.getBeginLoc();
  // A work-item function's size_t has lost its name here, and would be mistaken for a ulong.
  if (!call.getType()->isIntegerType() || properties->category == BuiltinCategory::conversion) {
    check_type(call.getType(), where);
  }
  // cl_intel_subgroups defines the same functions, and needs no pragma.
  if (properties->category == BuiltinCategory::sub_group && version_ < 300 &&
      !dialect_.has("cl_intel_subgroups")) {
    require_extension(Severity::extension, "cl_khr_subgroups", "'" + name + "'", where);
  } else if (properties->atomic != AtomicOperation::none && call.getNumArgs() > 0) {
    check_atomic_call(name, call);
  }
}

void Restrictions::check_atomic_call(const std::string& name, const clang::CallExpr& call) {
  const AtomicOperation operation = find_builtin_properties(name)->atomic;
  const clang::SourceLocation where = call.getBeginLoc();
  const clang::QualType operand =
      call.getArg(0)->IgnoreParenImpCasts()->getType()->getPointeeType();
  if (name.starts_with("atom_")) {
    const clang::QualType declared = call.getArg(0)->getType()->getPointeeType();
    require_extension(Severity::extension, extension_of_atom(operation, declared, context_),
                      "'" + name + "'", where);
  } else if (!operand.isNull() && operand.getAddressSpace() == clang::LangAS::opencl_private) {
    report(Severity::extension, "private-atomic", where,
           "an atomic operation on private memory is undefined");
  }

  llvm::SmallVector<llvm::StringRef, 2> orders;
  for (const clang::Expr* argument : call.arguments()) {
    const llvm::StringRef enumerator = enumerator_name(*argument);
    const char* feature = feature_of_enumerator(enumerator);
    if (feature != nullptr && version_ >= 300 && !dialect_.has(feature)) {
      report(Severity::forbidden, Diagnosis::unsupported_kind, where,
             fmt::format("'{}' needs {}, which the target lacks", enumerator.str(), feature));
    }
    const auto* enumeration = argument->getType()->getAs<clang::EnumType>();
    if (enumeration == nullptr || enumeration->getDecl()->getName() != "memory_order") continue;
    if (!is_allowed_order(operation, orders.size(), enumerator)) {
      report(Severity::forbidden, "memory-order", where,
             fmt::format("'{}' cannot take '{}' there", name, enumerator.str()));
    }
    orders.push_back(enumerator);
  }
  if (orders.size() == 2 && is_stronger_order(orders[1], orders[0])) {
    report(Severity::forbidden, "memory-order", where,
           fmt::format("'{}' has a stronger order for failure than for success", name));
  }
}

}  // namespace clstress::frontend
