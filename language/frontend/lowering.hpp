// Lowers Clang's syntax tree to the code of language/ir.hpp. What it does not know becomes an
// `unsupported` instruction, which matters only to a launch that reaches it.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/STLFunctionalExtras.h>

#include <map>
#include <optional>
#include <vector>

#include "language/ir.hpp"

namespace clstress::frontend {

struct StaticInitialiser {
  std::uint32_t variable = 0;
  clang::QualType type;
  const clang::Expr* value = nullptr;  // Null for zeros.
  const clang::VarDecl* declaration = nullptr;
};

// A function or a block.
struct Definition {
  const clang::Decl* declaration = nullptr;
  std::string name;
  std::vector<const clang::VarDecl*> parameters;
  clang::QualType result;
};

class ModuleLowering {
 public:
  ModuleLowering(clang::ASTContext& ast, ir::Module& output) : context(ast), module(output) {}

  void lower_kernels();

  // These queue the definition for lowering the first time.
  std::uint32_t function_index(const clang::FunctionDecl& definition);
  std::uint32_t function_index(const clang::BlockExpr& literal);
  std::uint32_t variable_index(const clang::VarDecl& variable);
  std::uint32_t string_index(const clang::StringLiteral& literal);

  ir::Type type_of(clang::QualType type) const;
  ir::Operand operand_of(ir::Register at, clang::QualType type) const;
  std::uint64_t size_of(clang::QualType type) const;
  std::uint32_t alignment_of(clang::QualType type) const;
  std::uint64_t offset_of(clang::QualType derived, const clang::CXXBaseSpecifier& base) const;
  // With `first_members`, a union is only its first member, as when it is initialised.
  std::uint32_t layout_of(clang::QualType type, bool first_members);
  void locate(ir::Instruction& instruction, clang::SourceLocation where);
  // Whether the code at `where` comes from this macro of the language's header.
  bool is_from_macro(clang::SourceLocation where, llvm::StringRef prefix) const;

  struct Effects {
    bool accesses = false;  // It names a variable, makes a call or has a sequence point.
    bool modifies = false;
  };
  Effects effects_of(const clang::Stmt* statement);

  clang::ASTContext& context;
  ir::Module& module;
  std::size_t instructions = 0;

 private:
  void mark_used_bytes(clang::QualType type, std::uint64_t at, bool first_members,
                       std::string& padding) const;

  llvm::DenseMap<const clang::Decl*, std::uint32_t> indices_;
  std::vector<Definition> functions_;
  std::vector<StaticInitialiser> initialised_;
  llvm::DenseMap<std::pair<const clang::Type*, unsigned>, std::uint32_t> layouts_;
  llvm::DenseMap<const clang::Stmt*, Effects> effects_;
};

ir::Space space_of(clang::LangAS space);
inline bool is_aggregate(clang::QualType type) {
  return type->isRecordType() || type->isArrayType();
}
// Once it is initialised: it is const, with no mutable member and no destructor.
inline bool is_read_only(clang::QualType type, const clang::ASTContext& context) {
  return type.isConstantStorage(context, true, false);
}
bool is_automatic(const clang::VarDecl& variable);
// Devices differ in these: a local pointer is often narrower than a global one.
bool has_open_size(clang::QualType type);
bool depends_on_device(const clang::Expr* expression);  // It takes such a size.
// Whether objects of this class are passed and returned in place, and never by copying bytes.
bool keeps_its_address(clang::QualType type);
// The expression that a node of C++ only stands for, such as a default argument; else null.
const clang::Expr* inside_wrapper(const clang::Expr& expression);

class FunctionLowering {
 public:
  explicit FunctionLowering(ModuleLowering& owner)
      : owner_(owner), context_(owner.context), is_cxx_(owner.context.getLangOpts().CPlusPlus) {}

  void lower_definition(const Definition& definition);
  void lower_static_initialiser(const StaticInitialiser& initialiser);
  ir::Function finish();

 private:
  using Register = ir::Register;
  using Label = std::uint32_t;
  using Op = ir::Op;

  // An lvalue.
  struct Place {
    Register at = 0;  // The variable itself, or a pointer.
    clang::QualType type;
    bool in_memory = true;
    std::uint32_t alignment = 1;
    bool may_alias = false;
    std::vector<unsigned> lanes;  // Of a swizzle; `type` is then the whole vector's.
    // What a store does to the bytes around: the rest of a union, or of a subscripted vector.
    std::vector<ir::Instruction> side_effects;
  };

  // lower_function.cpp: registers, variables and instructions.
  Register fresh_registers(ir::Type type);
  Register temporary(ir::Type type);
  void release_temporaries(std::size_t kept);
  std::uint32_t add_variable(const std::string& name, clang::QualType type,
                             std::uint32_t alignment);
  Place temporary_object(clang::QualType type);
  void allocate(const clang::VarDecl& variable);
  void emit(ir::Instruction instruction);
  Register compute(ir::Instruction instruction);  // Into a temporary.
  Register constant(ir::Type type, std::uint64_t bits);
  Register stop(Op op, const std::string& message, ir::Type type = {});
  Label new_label();
  void bind(Label label);
  std::uint32_t here() const { return static_cast<std::uint32_t>(function_.code.size()); }
  ir::Type pointer_type() const { return owner_.type_of(context_.VoidPtrTy); }
  ir::Type type_of(const clang::Expr* expression) const {
    return owner_.type_of(expression->getType());
  }

  // lower_statements.cpp
  void statement(const clang::Stmt* node);
  void scoped(const clang::Stmt& node, llvm::function_ref<void()> body);
  void declare(const clang::VarDecl& variable);
  void loop(const clang::Expr* condition, const clang::Stmt* body, const clang::Expr* step,
            bool tests_first, const clang::VarDecl* element = nullptr);
  void substatement(const clang::Stmt* node);
  void if_statement(const clang::IfStmt& node);
  void switch_statement(const clang::SwitchStmt& node);
  void return_statement(const clang::ReturnStmt& node);
  void branch(const clang::Expr* condition, Label if_true, Label if_false);
  Label label_of(const void* target);

  // lower_places.cpp
  Place place(const clang::Expr* expression);
  Place place_at(Register pointer, clang::QualType type) const;
  Place variable_place(const clang::VarDecl& variable);
  Place part_of(const Place& whole, clang::QualType type, std::uint64_t offset);
  Place member_place(const clang::MemberExpr& expression);
  Place subscript_place(const clang::ArraySubscriptExpr& expression);
  Place swizzle_place(const clang::ExtVectorElementExpr& expression);
  Place string_place(const clang::StringLiteral& literal);
  Register load(const Place& from);
  void store(const Place& to, Register from);

  // lower_initialisers.cpp
  struct Part {
    clang::QualType type;
    std::uint64_t offset = 0;
    const clang::Expr* initialiser = nullptr;  // Null for a union, whose member is the next part.
    std::uint64_t member_bytes = 0;
  };
  void initialise(const Place& target, const clang::Expr* initialiser);
  void list_parts(clang::QualType type, std::uint64_t offset, const clang::Expr* initialiser,
                  std::vector<Part>& parts);
  void store_characters(const Place& target, const clang::StringLiteral& literal);

  // lower_expressions.cpp
  Register value(const clang::Expr* expression);
  Register value_here(const clang::Expr* expression);
  void discard(const clang::Expr* expression);
  bool order_may_matter(llvm::ArrayRef<const clang::Expr*> operands);
  void unordered(llvm::ArrayRef<const clang::Expr*> operands,
                 llvm::function_ref<void(std::size_t)> lower_operand);
  std::vector<Register> values(llvm::ArrayRef<const clang::Expr*> operands);
  void sequence_point();
  Register cast(const clang::CastExpr& expression);
  Register cast_pointer(const clang::CastExpr& expression);
  Register cast_to_space(Register pointer, clang::QualType pointee);
  Register convert(Register from, clang::QualType from_type, clang::QualType to_type);
  Register vector_literal(const clang::InitListExpr& list);
  Register call(const clang::CallExpr& expression, bool is_result_used);
  Register emit_call(const clang::CallExpr& expression, ir::Call site,
                     const std::vector<ir::Operand>& captures);
  Register capture(const clang::BlockDecl& block);
  Register call_block(const clang::CallExpr& expression);

  // lower_operators.cpp
  Register unary(const clang::UnaryOperator& expression);
  Register increment(const clang::UnaryOperator& expression, Place* changed = nullptr);
  Register binary(const clang::BinaryOperator& expression);
  Register arithmetic(clang::BinaryOperatorKind operation, Register a, clang::QualType a_type,
                      Register b, clang::QualType b_type);
  Register assignment(const clang::BinaryOperator& expression, Place* changed = nullptr);
  Register logical(const clang::BinaryOperator& expression);
  Register conditional(const clang::ConditionalOperator& expression);
  void choose(const clang::ConditionalOperator& expression,
              llvm::function_ref<void(const clang::Expr*)> lower_side);
  Register compare_with_zero(Register a, ir::Type from, ir::Type to, unsigned comparison);

  // lower_references.cpp
  std::optional<Place> cxx_place(const clang::Expr* expression);  // Nothing for what C has too.
  std::optional<Place> cast_place(const clang::CastExpr& cast);
  Place named_place(const clang::ValueDecl& named);
  Place referent(const Place& slot);  // What is not a reference is its own.
  Register address_of(const Place& object);
  Register reference_to(const clang::Expr* expression) { return address_of(place(expression)); }
  Place this_place(const clang::CXXMethodDecl& method) const;
  Register this_value();
  Place along_bases(Place object, const clang::CastExpr& cast);
  Register pointer_along_bases(const clang::CastExpr& cast);

  // lower_cxx_expressions.cpp
  struct Invocation {
    std::optional<Register> object;  // Without it, a member's first argument is its object.
    std::vector<const clang::Expr*> arguments;
    std::optional<Register> result;  // Where a class is to be returned.
  };
  std::optional<Register> cxx_value(const clang::Expr* expression);  // As cxx_place().
  Register call_cxx(const clang::CallExpr& expression, std::optional<Register> result);
  Register invoke(const clang::FunctionDecl& callee, const Invocation& given);

  // lower_objects.cpp
  enum class Lifetime : std::uint8_t { expression, block, unspecified };
  struct LiveObject {
    std::uint32_t variable = 0;
    clang::QualType type;
  };
  Place field_of(const Place& whole, const clang::ValueDecl& field);
  Place base_of(const Place& whole, const clang::CXXBaseSpecifier& base);
  void for_elements(const Place& array, std::uint64_t first,
                    llvm::function_ref<void(const Place&, std::uint64_t)> visit);
  void zero(const Place& target);
  void copy_object(const Place& to, const Place& from);
  bool initialise_object(const Place& target, const clang::Expr* initialiser);  // False as for C.
  void initialise_by_list(const Place& target, const clang::InitListExpr& list);
  void construct(const Place& target, const clang::CXXConstructExpr& construction);
  void initialise_members(const clang::CXXConstructorDecl& constructor);
  Place materialise(const clang::Expr* initialiser, clang::QualType type, Lifetime lifetime);
  void full_expression(llvm::function_ref<void()> evaluate);
  void destroy_at_end_of_block(std::uint32_t variable, clang::QualType type);
  void destroy_down_to(std::size_t kept);  // Of `to_destroy_`, which stays as it is.
  void destroy(const LiveObject& object);
  void destroy(const Place& object);
  void destroy_members(const clang::CXXDestructorDecl& destructor);

  // lower_constants.cpp
  bool store_known_value(const Place& target, const clang::VarDecl& variable);
  void store_numbers(const Place& target, const clang::APValue& known);
  Register number(ir::Type type, const clang::APValue& known);

  ModuleLowering& owner_;
  clang::ASTContext& context_;
  bool is_cxx_;
  ir::Function function_;
  clang::SourceLocation where_;

  llvm::DenseSet<const clang::Decl*> addressed_;
  llvm::DenseMap<const clang::Decl*, Register> register_variables_;
  llvm::DenseMap<const clang::Decl*, std::uint32_t> memory_variables_;
  llvm::DenseMap<const clang::BlockDecl*, std::vector<ir::Operand>> captures_;
  // A register keeps one type, so temporaries are reused only for the same.
  std::map<std::uint32_t, std::vector<Register>> free_temporaries_;
  std::vector<std::pair<std::uint32_t, Register>> live_temporaries_;

  std::vector<std::uint32_t> labels_;  // The instruction of each.
  llvm::DenseMap<const void*, Label> named_labels_;
  Label break_ = 0, continue_ = 0, scope_end_ = 0, exit_ = 0;
  clang::QualType result_type_;
  Register result_ = 0;  // The value, or where a struct goes.
  unsigned open_operands_ = 0;

  const clang::CXXMethodDecl* method_ = nullptr;  // Unless it is static.
  Register this_ = 0;
  std::optional<Register> listed_object_;
  llvm::DenseMap<const clang::ValueDecl*, clang::FieldDecl*> captured_;  // By a lambda.
  clang::FieldDecl* captured_this_ = nullptr;
  // Parameters that are the caller's objects, and arrays that are being copied.
  std::map<const void*, Place> named_places_;
  std::uint64_t array_index_ = 0;
  std::vector<LiveObject> temporaries_;  // Of the full expression.
  unsigned open_expressions_ = 0;
  std::size_t labels_before_expression_ = 0;
  std::vector<LiveObject> to_destroy_;
  std::size_t kept_at_break_ = 0, kept_at_continue_ = 0;  // Of those.
};

}  // namespace clstress::frontend
