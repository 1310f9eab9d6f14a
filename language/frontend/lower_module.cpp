// Runs Clang for a request to lower, and keeps what the functions of a module share.
#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Attr.h>
#include <clang/AST/RecordLayout.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Lex/Lexer.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/Support/Path.h>

#include "language/frontend/clang_versions.hpp"
#include "language/frontend/frontend.hpp"
#include "language/frontend/kernel_definitions.hpp"
#include "language/frontend/lowering.hpp"

namespace clstress::frontend {
namespace {

class LoweringAction : public clang::ASTFrontendAction {
 public:
  LoweringAction(const ParseRequest& request, ir::Module& module)
      : request_(request), module_(module) {}

 private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& /*compiler*/,
                                                        llvm::StringRef /*file*/) override {
    return std::make_unique<clang::ASTConsumer>();
  }

  void ExecuteAction() override {
    clang::CompilerInstance& compiler = getCompilerInstance();
    limit_expansion(compiler.getPreprocessor(), request_.source.size());
    compiler.getDiagnostics().setIgnoreAllWarnings(true);  // Their analyses take time.
    ASTFrontendAction::ExecuteAction();
    if (!compiler.getDiagnostics().hasErrorOccurred()) {
      ModuleLowering(compiler.getASTContext(), module_).lower_kernels();
    }
  }

  const ParseRequest& request_;
  ir::Module& module_;
};

class LoweringTool : public clang::tooling::FrontendActionFactory {
 public:
  LoweringTool(const ParseRequest& request, ir::Module& module)
      : action_(std::make_unique<LoweringAction>(request, module)) {}

  std::unique_ptr<clang::FrontendAction> create() override { return std::move(action_); }

 private:
  std::unique_ptr<clang::FrontendAction> action_;
};

// A built-in can touch memory only through a pointer, an image or a fence.
bool call_may_modify(const clang::CallExpr& call) {
  const clang::FunctionDecl* callee = call.getDirectCallee();
  if (callee == nullptr || callee->isDefined() || llvm::isa<clang::CXXMethodDecl>(callee))
    return true;
  const std::string name = callee->getNameAsString();
  if (name.starts_with("vload")) return false;
  return name.ends_with("barrier") || name.starts_with("write_") ||
         llvm::any_of(call.arguments(), [](const clang::Expr* argument) {
           return argument->getType()->isPointerType();
         });
}

}  // namespace

ParseReply lower(const ParseRequest& request) {
  ParseReply reply;
  clang::IgnoringDiagConsumer silent;
  LoweringTool tool(request, reply.module);
  run_clang(request, tool, silent);
  return reply;
}

ir::Space space_of(clang::LangAS space) {
  switch (space) {
    case clang::LangAS::opencl_global: return ir::Space::global;
    case clang::LangAS::opencl_local: return ir::Space::local;
    case clang::LangAS::opencl_constant: return ir::Space::constant;
    case clang::LangAS::opencl_private: return ir::Space::private_;
    default: return ir::Space::generic;
  }
}

void ModuleLowering::lower_kernels() {
  module.files.emplace_back();
  module.functions.emplace_back();
  for (const clang::FunctionDecl* kernel : kernel_definitions(*context.getTranslationUnitDecl())) {
    function_index(*kernel);
  }
  // Both lists grow as they are lowered.
  FunctionLowering initialisers(*this);
  for (std::size_t functions = 0, variables = 0;
       functions < functions_.size() || variables < initialised_.size();) {
    if (functions < functions_.size()) {
      FunctionLowering lowering(*this);
      const Definition next = functions_[functions++];
      lowering.lower_definition(next);
      module.functions.push_back(lowering.finish());
    } else {
      const StaticInitialiser next = initialised_[variables++];
      initialisers.lower_static_initialiser(next);
    }
  }
  module.functions[0] = initialisers.finish();
}

std::uint32_t ModuleLowering::function_index(const clang::FunctionDecl& definition) {
  const auto [entry, is_new] = indices_.try_emplace(&definition, functions_.size() + 1);
  if (is_new) {
    functions_.push_back({&definition,
                          definition.getNameAsString(),
                          {definition.param_begin(), definition.param_end()},
                          definition.getReturnType()});
  }
  return entry->second;
}

std::uint32_t ModuleLowering::function_index(const clang::BlockExpr& literal) {
  const clang::BlockDecl* block = literal.getBlockDecl();
  const auto [entry, is_new] = indices_.try_emplace(block, functions_.size() + 1);
  if (is_new) {
    functions_.push_back({block,
                          "",
                          {block->param_begin(), block->param_end()},
                          literal.getFunctionType()->getReturnType()});
    for (const clang::BlockDecl::Capture& captured : block->captures()) {
      functions_.back().parameters.push_back(captured.getVariable());
    }
  }
  return entry->second;
}

std::uint32_t ModuleLowering::variable_index(const clang::VarDecl& variable) {
  const auto [entry, is_new] = indices_.try_emplace(&variable, module.variables.size());
  if (is_new) {
    const clang::QualType type = variable.getType();
    ir::Space space = space_of(type.getAddressSpace());
    if (space != ir::Space::local && space != ir::Space::global) space = ir::Space::constant;
    module.variables.push_back(
        {.name = variable.getNameAsString(),
         .bytes = size_of(type),
         .alignment = static_cast<std::uint32_t>(context.getDeclAlign(&variable).getQuantity()),
         .space = space,
         .is_const = space == ir::Space::constant || is_read_only(type, context)});
    if (space != ir::Space::local)
      initialised_.push_back({entry->second, type, variable.getInit(), &variable});
  }
  return entry->second;
}

std::uint32_t ModuleLowering::string_index(const clang::StringLiteral& literal) {
  const auto index = static_cast<std::uint32_t>(module.variables.size());
  module.variables.push_back(
      {.bytes = size_of(literal.getType()), .space = ir::Space::constant, .is_const = true});
  initialised_.push_back({index, literal.getType(), &literal});
  return index;
}

ir::Type ModuleLowering::type_of(clang::QualType type) const {
  if (const auto* atomic = type->getAs<clang::AtomicType>()) type = atomic->getValueType();
  if (type->isVoidType()) return {};
  if (const auto* vector = type->getAs<clang::VectorType>()) {
    ir::Type whole = type_of(vector->getElementType());
    whole.lanes = static_cast<std::uint8_t>(std::min(vector->getNumElements(), 255U));
    return whole;
  }
  if (type->isAnyComplexType() || type->isBitIntType()) return {ir::Kind::none, UINT8_MAX, 1};
  if (type->isRealType() || type->isEnumeralType()) {
    return {type->isRealFloatingType()                 ? ir::Kind::floating
            : type->isSignedIntegerOrEnumerationType() ? ir::Kind::signed_integer
                                                       : ir::Kind::unsigned_integer,
            static_cast<std::uint8_t>(size_of(type)), 1};
  }
  return {type->isSamplerT() || type->isEventT() ? ir::Kind::unsigned_integer : ir::Kind::pointer,
          static_cast<std::uint8_t>(size_of(context.VoidPtrTy)), 1};
}

ir::Operand ModuleLowering::operand_of(ir::Register at, clang::QualType type) const {
  const bool has_pointee = type->isPointerType() && !is_aggregate(type->getPointeeType());
  return {at, type_of(type), has_pointee ? type_of(type->getPointeeType()) : ir::Type{}};
}

std::uint64_t ModuleLowering::size_of(clang::QualType type) const {
  if (type->isIncompleteType()) return type->isVoidType() ? 1 : 0;
  return context.getTypeSizeInChars(type).getQuantity();
}

std::uint32_t ModuleLowering::alignment_of(clang::QualType type) const {
  return type->isIncompleteType() ? 1 : context.getTypeAlignInChars(type).getQuantity();
}

std::uint64_t ModuleLowering::offset_of(clang::QualType derived,
                                        const clang::CXXBaseSpecifier& base) const {
  const clang::ASTRecordLayout& layout = context.getASTRecordLayout(derived->getAsCXXRecordDecl());
  const clang::CXXRecordDecl* record = base.getType()->getAsCXXRecordDecl();
  return (base.isVirtual() ? layout.getVBaseClassOffset(record) : layout.getBaseClassOffset(record))
      .getQuantity();
}

void ModuleLowering::mark_used_bytes(clang::QualType type, std::uint64_t at, bool first_members,
                                     std::string& padding) const {
  if (const auto* array = context.getAsArrayType(type)) {
    const std::uint64_t stride = size_of(array->getElementType());
    for (std::uint64_t offset = 0, bytes = size_of(type); offset < bytes; offset += stride) {
      mark_used_bytes(array->getElementType(), at + offset, first_members, padding);
    }
  } else if (const clang::RecordDecl* record = type->getAsRecordDecl()) {
    if (const auto* derived = llvm::dyn_cast<clang::CXXRecordDecl>(record)) {
      for (const clang::CXXBaseSpecifier& base : derived->bases()) {
        if (base.isVirtual()) continue;
        mark_used_bytes(base.getType(), at + offset_of(type, base), first_members, padding);
      }
    }
    for (const clang::FieldDecl* field : record->fields()) {
      mark_used_bytes(field->getType(), at + context.getFieldOffset(field) / 8, first_members,
                      padding);
      if (first_members && record->isUnion()) break;
    }
  } else {
    const ir::Type scalars = type_of(type);
    std::fill_n(&padding[at], scalars.bytes * scalars.lanes, 0);
  }
}

std::uint32_t ModuleLowering::layout_of(clang::QualType type, bool first_members) {
  constexpr std::uint64_t most_struct_bytes = 16 << 20;
  const auto [entry, is_new] = layouts_.try_emplace(
      {type.getCanonicalType().getTypePtr(), first_members ? 1U : 0U}, module.layouts.size());
  if (is_new) {
    const clang::QualType element = context.getBaseElementType(type);
    if (size_of(element) > most_struct_bytes) give_up("it copies a struct of more than 16M");
    std::string padding(size_of(element), 1);
    mark_used_bytes(element, 0, first_members, padding);
    if (padding.find('\1') == std::string::npos) padding.clear();
    module.layouts.push_back({size_of(type), std::move(padding)});
  }
  return entry->second;
}

void ModuleLowering::locate(ir::Instruction& instruction, clang::SourceLocation where) {
  Diagnostic position;
  frontend::locate(position, where, context.getSourceManager());
  instruction.line = position.line;
  instruction.file = llvm::find(module.files, position.file) - module.files.begin();
  if (instruction.file == module.files.size()) module.files.push_back(position.file);
}

bool ModuleLowering::is_from_macro(clang::SourceLocation where, llvm::StringRef prefix) const {
  const clang::SourceManager& files = context.getSourceManager();
  while (where.isMacroID()) {
    if (files.isMacroArgExpansion(where)) {
      where = files.getImmediateSpellingLoc(where);
    } else if (clang::Lexer::getImmediateMacroName(where, files, context.getLangOpts())
                   .starts_with(prefix) &&
               files.isInSystemHeader(files.getSpellingLoc(where))) {
      return true;
    } else {
      where = files.getImmediateExpansionRange(where).getBegin();
    }
  }
  return false;
}

ModuleLowering::Effects ModuleLowering::effects_of(const clang::Stmt* statement) {
  if (statement == nullptr) return {};
  if (const auto known = effects_.find(statement); known != effects_.end()) return known->second;
  Effects effects;
  if (const auto* reference = llvm::dyn_cast<clang::DeclRefExpr>(statement)) {
    return {.accesses = llvm::isa<clang::VarDecl, clang::BindingDecl>(reference->getDecl())};
  }
  if (const auto* call = llvm::dyn_cast<clang::CallExpr>(statement)) {
    effects = {true, call_may_modify(*call)};
  } else if (const auto* binary = llvm::dyn_cast<clang::BinaryOperator>(statement)) {
    effects = {binary->isCommaOp() || binary->isLogicalOp(), binary->isAssignmentOp()};
  } else if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(statement)) {
    effects.modifies = unary->isIncrementDecrementOp();
  } else if (const auto* construction = llvm::dyn_cast<clang::CXXConstructExpr>(statement)) {
    effects = {true, !construction->getConstructor()->isTrivial()};
  } else if (llvm::isa<clang::CXXDefaultArgExpr, clang::CXXDefaultInitExpr,
                       clang::CXXBindTemporaryExpr>(statement)) {
    effects = {true, true};
  } else {
    effects.accesses = llvm::isa<clang::ConditionalOperator, clang::CXXThisExpr>(statement);
  }
  for (const clang::Stmt* child : statement->children()) {
    const Effects inner = effects_of(child);
    effects = {effects.accesses || inner.accesses, effects.modifies || inner.modifies};
  }
  return effects_[statement] = effects;
}

}  // namespace clstress::frontend
