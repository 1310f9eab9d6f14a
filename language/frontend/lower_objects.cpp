// The objects of C++: initialising them in place, their temporaries, and destroying them.
#include <clang/AST/RecordLayout.h>

#include <utility>

#include "language/frontend/lowering.hpp"

namespace clstress::frontend {
namespace {

// Arrays of classes are unrolled.
constexpr std::uint64_t most_unrolled_elements = 1024;

bool has_destructor(clang::QualType type) {
  return type.isDestructedType() == clang::QualType::DK_cxx_destructor;
}

}  // namespace

bool keeps_its_address(clang::QualType type) {
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  return record != nullptr && record->hasDefinition() && !record->canPassInRegisters();
}

void FunctionLowering::for_elements(const Place& array, std::uint64_t first,
                                    llvm::function_ref<void(const Place&, std::uint64_t)> visit) {
  const auto* shape = context_.getAsConstantArrayType(array.type);
  if (shape == nullptr || shape->getLimitedSize() > first + most_unrolled_elements) {
    stop(Op::unsupported, "an array of so many objects");
    return;
  }
  const clang::QualType element = shape->getElementType();
  for (std::uint64_t i = first; i < shape->getLimitedSize(); ++i) {
    const std::size_t kept = live_temporaries_.size();
    visit(part_of(array, element, i * owner_.size_of(element)), i);
    release_temporaries(kept);
  }
}

FunctionLowering::Place FunctionLowering::field_of(const Place& whole,
                                                   const clang::ValueDecl& field) {
  Place part = part_of(whole, field.getType(), context_.getFieldOffset(&field) / 8);
  part.may_alias = true;
  return part;
}

FunctionLowering::Place FunctionLowering::base_of(const Place& whole,
                                                  const clang::CXXBaseSpecifier& base) {
  if (base.isVirtual())
    return place_at(stop(Op::unsupported, "a virtual base", pointer_type()), base.getType());
  return part_of(whole, base.getType(), owner_.offset_of(whole.type, base));
}

void FunctionLowering::zero(const Place& target) {
  const clang::CXXRecordDecl* record = target.type->getAsCXXRecordDecl();
  if (!is_aggregate(target.type)) {
    store(target, constant(owner_.type_of(target.type), 0));
  } else if (record == nullptr || !record->isEmpty()) {
    emit({.op = Op::zero, .a = target.at, .c = 1, .n = owner_.layout_of(target.type, true)});
  }
}

void FunctionLowering::copy_object(const Place& to, const Place& from) {
  // An empty base shares its address with a member.
  if (to.type->getAsCXXRecordDecl()->isEmpty()) return;
  Place target = to;
  target.alignment = std::min(to.alignment, from.alignment);
  store(target, from.at);
}

void FunctionLowering::construct(const Place& target, const clang::CXXConstructExpr& construction) {
  const clang::CXXConstructorDecl* constructor = construction.getConstructor();
  const bool is_default = constructor->isTrivial() && constructor->isDefaultConstructor();
  if (construction.requiresZeroInitialization()) zero(target);
  if (is_default) return;
  if (target.type->isArrayType()) {
    for_elements(target, 0, [&](const Place& element, std::uint64_t /*index*/) {
      construct(element, construction);
    });
  } else if (constructor->isTrivial()) {
    copy_object(target, place(construction.getArg(0)));
  } else {
    invoke(*constructor,
           {.object = target.at, .arguments = {construction.arg_begin(), construction.arg_end()}});
  }
}

// In order, and with nothing zeroed first, since a constructor may leave a member unset.
void FunctionLowering::initialise_by_list(const Place& target, const clang::InitListExpr& list) {
  if (target.type->isArrayType()) {
    const clang::QualType element = context_.getAsArrayType(target.type)->getElementType();
    const clang::Expr* filler = list.getArrayFiller();
    const bool fills_with_zero = llvm::isa_and_nonnull<clang::ImplicitValueInitExpr>(filler);
    if (fills_with_zero) zero(target);
    for (unsigned i = 0; i < list.getNumInits(); ++i) {
      const std::size_t kept = live_temporaries_.size();
      initialise(part_of(target, element, i * owner_.size_of(element)), list.getInit(i));
      release_temporaries(kept);
    }
    if (filler == nullptr || fills_with_zero) return;
    for_elements(target, list.getNumInits(),
                 [&](const Place& rest, std::uint64_t /*index*/) { initialise(rest, filler); });
    return;
  }
  unsigned next = 0;
  const auto initialise_next = [&](const Place& part) {
    if (next == list.getNumInits()) return zero(part);
    const clang::Expr* given = list.getInit(next++);
    // In a member's default initialiser, `this` is the object that the list initialises.
    const std::optional<Register> outer = listed_object_;
    if (llvm::isa<clang::CXXDefaultInitExpr>(given)) listed_object_ = target.at;
    initialise(part, given);
    listed_object_ = outer;
  };
  const clang::CXXRecordDecl* record = target.type->getAsCXXRecordDecl();
  if (!record->isUnion()) {
    for (const clang::CXXBaseSpecifier& base : record->bases())
      initialise_next(base_of(target, base));
    for (const clang::FieldDecl* field : record->fields())
      initialise_next(field_of(target, *field));
  } else if (const clang::FieldDecl* chosen = list.getInitializedFieldInUnion()) {
    emit({.op = Op::clobber, .a = target.at, .n = owner_.size_of(target.type)});
    initialise_next(field_of(target, *chosen));
  }
}

bool FunctionLowering::initialise_object(const Place& target, const clang::Expr* initialiser) {
  using namespace clang;  // For the many kinds of node.
  const Expr* bare = initialiser->IgnoreParens();
  if (const auto* full = dyn_cast<ExprWithCleanups>(bare)) {
    full_expression([&] { initialise(target, full->getSubExpr()); });
  } else if (const Expr* inner = inside_wrapper(*bare)) {
    initialise(target, inner);
  } else if (target.type->isReferenceType()) {
    store(target, reference_to(bare));
  } else if (!is_aggregate(target.type) || isa<StringLiteral>(bare)) {
    return false;
  } else if (isa<ImplicitValueInitExpr, CXXScalarValueInitExpr>(bare)) {
    zero(target);
  } else if (const auto* construction = dyn_cast<CXXConstructExpr>(bare)) {
    construct(target, *construction);
  } else if (const auto* list = dyn_cast<InitListExpr>(bare)) {
    if (list->isStringLiteralInit() || list->isTransparent()) {
      initialise(target, list->getInit(0));
    } else {
      initialise_by_list(target, *list);
    }
  } else if (const auto* lambda = dyn_cast<LambdaExpr>(bare)) {
    auto field = lambda->getLambdaClass()->field_begin();
    for (const Expr* captured : lambda->capture_inits())
      initialise(field_of(target, **field++), captured);
  } else if (const auto* copying = dyn_cast<ArrayInitLoopExpr>(bare)) {
    named_places_[copying->getCommonExpr()] = place(copying->getCommonExpr()->getSourceExpr());
    const std::uint64_t outer = array_index_;
    for_elements(target, 0, [&](const Place& element, std::uint64_t index) {
      array_index_ = index;
      initialise(element, copying->getSubExpr());
    });
    array_index_ = outer;
  } else if (const auto* literal = dyn_cast<CompoundLiteralExpr>(bare)) {
    initialise(target, literal->getInitializer());
  } else if (const auto* conversion = dyn_cast<CastExpr>(bare);
             conversion != nullptr && conversion->getSubExpr()->isPRValue() &&
             context_.hasSameUnqualifiedType(bare->getType(),
                                             conversion->getSubExpr()->getType())) {
    initialise(target, conversion->getSubExpr());
  } else if (const auto* choice = dyn_cast<ConditionalOperator>(bare)) {
    choose(*choice, [&](const Expr* side) { initialise(target, side); });
  } else if (const auto* pair = dyn_cast<BinaryOperator>(bare);
             pair != nullptr && pair->isCommaOp()) {
    discard(pair->getLHS());
    sequence_point();
    initialise(target, pair->getRHS());
  } else if (const auto* called = dyn_cast<CallExpr>(bare);
             called != nullptr && bare->isPRValue()) {
    if (keeps_its_address(target.type)) {
      call_cxx(*called, target.at);
    } else {
      copy_object(target, place_at(call(*called, true), target.type));
    }
  } else if (bare->isGLValue() || isa<CastExpr>(bare)) {
    const auto* loaded = dyn_cast<CastExpr>(bare);
    if (loaded != nullptr && loaded->getCastKind() != CK_LValueToRValue && bare->isPRValue()) {
      stop(Op::unsupported, std::string("the cast ") + loaded->getCastKindName());
    } else {
      store(target, place(bare->isGLValue() ? bare : loaded->getSubExpr()).at);
    }
  } else {
    stop(Op::unsupported, std::string("an object of the kind ") + bare->getStmtClassName());
  }
  return true;
}

FunctionLowering::Place FunctionLowering::materialise(const clang::Expr* initialiser,
                                                      clang::QualType type, Lifetime lifetime) {
  const auto variable = static_cast<std::uint32_t>(function_.variables.size());
  Place object = temporary_object(type);
  emit({.op = Op::declare, .n = variable});
  const bool is_conditional = labels_.size() != labels_before_expression_;
  initialise(object, initialiser);
  if (has_destructor(type) && (is_conditional || lifetime == Lifetime::unspecified)) {
    stop(Op::unsupported, is_conditional
                              ? "a temporary with a destructor, in an expression that branches"
                              : "a parameter with a destructor, whose moment is not specified");
  }
  if (lifetime == Lifetime::expression) temporaries_.push_back({variable, type});
  if (lifetime == Lifetime::block) destroy_at_end_of_block(variable, type);
  return object;
}

void FunctionLowering::full_expression(llvm::function_ref<void()> evaluate) {
  const std::size_t kept = temporaries_.size();
  const std::size_t outer = labels_before_expression_;
  if (open_expressions_++ == 0) labels_before_expression_ = labels_.size();
  evaluate();
  --open_expressions_;
  labels_before_expression_ = outer;
  for (; temporaries_.size() > kept; temporaries_.pop_back()) {
    destroy(temporaries_.back());
    emit({.op = Op::renew, .n = temporaries_.back().variable});
  }
}

void FunctionLowering::destroy_at_end_of_block(std::uint32_t variable, clang::QualType type) {
  if (has_destructor(type)) to_destroy_.push_back({variable, type});
}

void FunctionLowering::destroy_down_to(std::size_t kept) {
  for (std::size_t i = to_destroy_.size(); i > kept; --i) destroy(to_destroy_[i - 1]);
}

void FunctionLowering::destroy(const LiveObject& object) {
  if (!has_destructor(object.type)) return;
  destroy(place_at(compute({.op = Op::address, .type = pointer_type(), .n = object.variable}),
                   object.type));
}

void FunctionLowering::destroy(const Place& object) {
  if (!has_destructor(object.type)) return;
  const auto* array = context_.getAsConstantArrayType(object.type);
  if (array == nullptr) {
    invoke(*object.type->getAsCXXRecordDecl()->getDestructor(), {.object = object.at});
    return;
  }
  const clang::QualType element = array->getElementType();
  for_elements(object, 0, [&](const Place& /*from_the_front*/, std::uint64_t index) {
    const std::uint64_t from_the_back = array->getLimitedSize() - 1 - index;
    destroy(part_of(object, element, from_the_back * owner_.size_of(element)));
  });
}

void FunctionLowering::initialise_members(const clang::CXXConstructorDecl& constructor) {
  const Place self = this_place(constructor);
  for (const clang::CXXCtorInitializer* member : constructor.inits()) {
    if (member->getSourceLocation().isValid()) where_ = member->getSourceLocation();
    Place part = self;
    if (member->isBaseInitializer()) {
      const auto* base = llvm::find_if(constructor.getParent()->bases(), [&](const auto& one) {
        return one.getType()->getAsCXXRecordDecl() == member->getBaseClass()->getAsCXXRecordDecl();
      });
      if (base == constructor.getParent()->bases_end()) {
        stop(Op::unsupported, "a virtual base");
        return;
      }
      part = base_of(self, *base);
    } else if (member->isIndirectMemberInitializer()) {
      part = field_of(self, *member->getIndirectMember());
    } else if (member->isMemberInitializer()) {
      part = field_of(self, *member->getMember());
    }
    initialise(part, member->getInit());
  }
}

void FunctionLowering::destroy_members(const clang::CXXDestructorDecl& destructor) {
  const clang::CXXRecordDecl* record = destructor.getParent();
  if (record->isUnion()) return;
  const Place self = this_place(destructor);
  const llvm::SmallVector<const clang::FieldDecl*> fields(record->fields());
  for (const clang::FieldDecl* field : llvm::reverse(fields)) {
    if (!field->isAnonymousStructOrUnion()) destroy(field_of(self, *field));
  }
  for (const clang::CXXBaseSpecifier& base : llvm::reverse(record->bases())) {
    destroy(base_of(self, base));
  }
}

}  // namespace clstress::frontend
