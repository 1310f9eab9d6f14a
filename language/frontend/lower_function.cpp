// A function's registers, variables, labels and parameters.
#include <clang/AST/Attr.h>

#include "language/frontend/frontend.hpp"
#include "language/frontend/lowering.hpp"
#include "language/frontend/restrictions.hpp"
#include "language/frontend/walk.hpp"

namespace clstress::frontend {
namespace {

// The variable that must be in memory for this expression to work.
const clang::Decl* addressed_by(const clang::Stmt& statement) {
  const clang::Expr* operand = nullptr;
  if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(&statement)) {
    if (unary->getOpcode() == clang::UO_AddrOf) operand = unary->getSubExpr();
  } else if (const auto* subscript = llvm::dyn_cast<clang::ArraySubscriptExpr>(&statement)) {
    if (subscript->getBase()->getType()->isVectorType()) operand = subscript->getBase();
  }
  if (operand == nullptr) return nullptr;
  const auto* reference = llvm::dyn_cast<clang::DeclRefExpr>(operand->IgnoreParenImpCasts());
  return reference != nullptr ? reference->getDecl() : nullptr;
}

}  // namespace

void FunctionLowering::lower_definition(const Definition& definition) {
  const clang::Stmt* body = definition.declaration->getBody();
  function_.name = definition.name;
  where_ = definition.declaration->getLocation();
  walk(body, [&](const clang::Stmt& node) {
    if (const clang::Decl* variable = addressed_by(node)) addressed_.insert(variable);
  });
  scope_end_ = exit_ = new_label();

  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(definition.declaration);
  if (method != nullptr && method->isInstance()) {
    method_ = method;
    this_ = fresh_registers(pointer_type());
    function_.parameters.push_back({this_, pointer_type()});
    if (method->getParent()->isLambda())
      method->getParent()->getCaptureFields(captured_, captured_this_);
  }
  for (const clang::VarDecl* parameter : definition.parameters) {
    const clang::QualType type = parameter->getType();
    if (keeps_its_address(type)) {
      function_.parameters.push_back({fresh_registers(pointer_type()), pointer_type()});
      named_places_[static_cast<const clang::ValueDecl*>(parameter)] =
          place_at(function_.parameters.back().at, type);
      continue;
    }
    allocate(*parameter);
    const Place own = variable_place(*parameter);
    const Register passed = own.in_memory ? fresh_registers(owner_.type_of(type)) : own.at;
    function_.parameters.push_back(owner_.operand_of(passed, type));
    if (type.isRestrictQualified()) {
      emit({.op = Op::restrict_, .result = passed, .a = passed, .n = exit_});
    }
    if (!own.in_memory) continue;
    store(own, passed);
    if (is_read_only(type, context_)) emit({.op = Op::seal, .a = own.at});
  }
  result_type_ = definition.result;
  const ir::Type result = owner_.type_of(result_type_);
  result_ = fresh_registers(result);
  if (is_aggregate(result_type_)) function_.parameters.push_back({result_, result});

  if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(definition.declaration)) {
    initialise_members(*constructor);
  }
  statement(body);
  where_ = body->getEndLoc();
  if (!result_type_->isVoidType()) stop(Op::undefined, "a function that returns no value");
  bind(exit_);
  if (const auto* destructor = llvm::dyn_cast<clang::CXXDestructorDecl>(definition.declaration)) {
    destroy_members(*destructor);
  }
}

void FunctionLowering::lower_static_initialiser(const StaticInitialiser& initialiser) {
  Place target = place_at(
      compute({.op = Op::static_address, .type = pointer_type(), .n = initialiser.variable}),
      initialiser.type);
  target.alignment = 1;
  if (is_cxx_ && initialiser.declaration != nullptr) {
    where_ = initialiser.declaration->getLocation();
    emit({.op = Op::zero, .a = target.at, .c = 1, .n = owner_.layout_of(target.type, true)});
    if (needs_code_to_initialise(*initialiser.declaration)) {
      stop(Op::unsupported, "a variable at program scope that is initialised at run time");
    } else if (initialiser.value != nullptr &&
               !store_known_value(target, *initialiser.declaration)) {
      initialise(target, initialiser.value);
    }
  } else if (initialiser.value != nullptr) {
    where_ = initialiser.value->getExprLoc();
    initialise(target, initialiser.value);
  } else {
    emit({.op = Op::zero, .a = target.at, .c = 1, .n = owner_.layout_of(target.type, true)});
  }
  release_temporaries(0);
}

ir::Function FunctionLowering::finish() {
  const bool has_value = !result_type_.isNull() && !is_aggregate(result_type_);
  emit({.op = Op::return_,
        .type = has_value ? owner_.type_of(result_type_) : ir::Type{},
        .a = result_});
  for (ir::Instruction& instruction : function_.code) {
    if (instruction.op == Op::jump || instruction.op == Op::restrict_) {
      instruction.n = labels_[instruction.n];
    } else if (instruction.op == Op::branch) {
      instruction.b = labels_[instruction.b];
      instruction.c = labels_[instruction.c];
    }
  }
  return std::move(function_);
}

ir::Register FunctionLowering::fresh_registers(ir::Type type) {
  const auto first = static_cast<Register>(function_.registers.size());
  function_.registers.resize(first + std::max<unsigned>(type.lanes, 1), type.lane());
  return first;
}

ir::Register FunctionLowering::temporary(ir::Type type) {
  const std::uint32_t key = static_cast<unsigned>(type.kind) << 16 | type.bytes << 8 | type.lanes;
  std::vector<Register>& spare = free_temporaries_[key];
  if (spare.empty()) spare.push_back(fresh_registers(type));
  live_temporaries_.emplace_back(key, spare.back());
  spare.pop_back();
  return live_temporaries_.back().second;
}

void FunctionLowering::release_temporaries(std::size_t kept) {
  for (; live_temporaries_.size() > kept; live_temporaries_.pop_back()) {
    free_temporaries_[live_temporaries_.back().first].push_back(live_temporaries_.back().second);
  }
}

std::uint32_t FunctionLowering::add_variable(const std::string& name, clang::QualType type,
                                             std::uint32_t alignment) {
  function_.variables.push_back({name, owner_.size_of(type), alignment});
  return static_cast<std::uint32_t>(function_.variables.size() - 1);
}

FunctionLowering::Place FunctionLowering::temporary_object(clang::QualType type) {
  const std::uint32_t index = add_variable("", type, owner_.alignment_of(type));
  return place_at(compute({.op = Op::address, .type = pointer_type(), .n = index}), type);
}

void FunctionLowering::allocate(const clang::VarDecl& variable) {
  const clang::QualType type = variable.getType();
  // In C++ a reference can be bound to any variable, with no `&` to show it.
  const bool may_be_bound = is_cxx_ && !type->isReferenceType() && !type->isOpenCLSpecificType();
  if (is_aggregate(type) || may_be_bound || addressed_.contains(&variable)) {
    memory_variables_[&variable] = add_variable(variable.getNameAsString(), type,
                                                context_.getDeclAlign(&variable).getQuantity());
  } else {
    register_variables_[&variable] = fresh_registers(owner_.type_of(type));
  }
}

void FunctionLowering::emit(ir::Instruction instruction) {
  const auto is_modelled = [](ir::Type type) { return type.bytes <= 8 && type.lanes <= 16; };
  if (!is_modelled(instruction.type) || !is_modelled(instruction.from)) {
    stop(Op::unsupported, "a type that OpenCL C does not have");
    return;
  }
  if (++owner_.instructions > 1'000'000) give_up("it has more than a million instructions");
  owner_.locate(instruction, where_);
  function_.code.push_back(instruction);
}

ir::Register FunctionLowering::compute(ir::Instruction instruction) {
  instruction.result = temporary(instruction.type);
  emit(instruction);
  return instruction.result;
}

ir::Register FunctionLowering::constant(ir::Type type, std::uint64_t bits) {
  const std::uint64_t mask = type.bytes >= 8 ? ~0ULL : (1ULL << 8 * type.bytes) - 1;
  return compute({.op = Op::constant, .type = type, .n = bits & mask});
}

ir::Register FunctionLowering::stop(Op op, const std::string& message, ir::Type type) {
  owner_.module.messages.push_back(message);
  emit({.op = op, .n = owner_.module.messages.size() - 1});
  return temporary(type);
}

FunctionLowering::Label FunctionLowering::new_label() {
  labels_.push_back(0);
  return static_cast<Label>(labels_.size() - 1);
}

void FunctionLowering::bind(Label label) { labels_[label] = here(); }

}  // namespace clstress::frontend
