// Lowers one function. Each id has a register for each of its scalars, so a struct or an array that
// is a value is in registers too. Integers have no sign, and each operation gives them its own. A
// bool is 0 or 1, in a vector too. SPIR-V has no rule of strict aliasing.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "language/ir.hpp"
#include "spirv/layout.hpp"

namespace clstress::spirv {

// Thrown for what is not modelled. It is reported as "not compared: WHAT".
struct Unsupported {
  std::string what;
};

// What the functions of one module share.
struct ModuleLowering {
  const Module& module;
  ir::Module lowered;
  std::map<Id, std::uint32_t> variables;              // Their indices in `lowered`.
  std::map<Id, std::uint32_t> functions;              // The same, of those that are called.
  std::vector<std::pair<Id, std::uint32_t>> waiting;  // Functions that are still to be lowered.

  std::uint32_t function_index(Id function);
};

class FunctionLowering {
 public:
  explicit FunctionLowering(ModuleLowering& owner) : owner_(owner), module_(owner.module) {}

  // Each object makes one of these.
  ir::Function lower_initialisers();
  ir::Function lower_function(Id id);
  ir::Function refuse_function(Id id, const std::string& what);

 private:
  using Op = ir::Op;
  using Register = ir::Register;
  using Label = std::uint32_t;

  static constexpr ir::Type bool_type{ir::Kind::unsigned_integer, 1, 1};
  static constexpr ir::Type uint_type{ir::Kind::unsigned_integer, 4, 1};

  // emitting.cpp
  void emit(ir::Instruction instruction);
  Register compute(ir::Instruction instruction);  // Into new registers.
  Register fresh(ir::Type type);
  Register number(std::uint64_t bits, ir::Type type = uint_type);
  void move(Register to, Register from, unsigned count);
  Label new_label();
  void place(Label label);
  void stop(Op op, const std::string& message);  // `undefined` or `unsupported`.
  // Compares lane by lane; `orderings` is a mask of ir::Comparison.
  void compare(Register result, Register a, Register b, ir::Type type, unsigned orderings);
  void undefined_if(Register a, Register b, ir::Type type, unsigned orderings,
                    const std::string& message);
  void call_builtin(const std::string& name, std::vector<ir::Operand> arguments, ir::Type type = {},
                    Register result = 0, bool is_result_used = true);

  // values.cpp
  ir::Type pointer_type() const;
  std::vector<ir::Type> scalars_of(Id type) const;
  // That of a struct or an array says only how many registers it takes.
  ir::Type register_type(Id type, bool is_signed = false) const;
  Register registers_for(Id type);
  Register value(Id id);
  ir::Operand operand(Id id, bool is_signed = false);
  std::uint64_t known_number(Id id) const;
  bool lower_value(const Instruction& in, Register result);
  unsigned first_scalar(Id type, const Instruction& in, std::size_t first_index) const;

  // arithmetic.cpp
  bool lower_arithmetic(const Instruction& in, Register result);
  void lower_binary(const Instruction& in, Register result, Op op, bool is_signed);
  Id pointer_behind(Id integer) const;
  bool lower_comparison(const Instruction& in, Register result);
  bool lower_conversion(const Instruction& in, Register result);
  void convert(const Instruction& in, Register result, bool from_signed, bool to_signed);

  // memory.cpp
  bool lower_memory(const Instruction& in, Register result);
  Register new_variable(const std::string& name, const Layout& layout);
  Register advanced(Register pointer, ir::Operand count, std::uint64_t stride);
  Register offset_freely(Register pointer, ir::Operand count, std::uint64_t stride);
  Register follow_chain(const Instruction& in);
  Id base_of(Id pointer) const;
  Register writable(Id pointer);
  std::uint32_t alignment_of(const Instruction& in, std::size_t mask_index, Id type) const;
  void load(Register result, Register pointer, Id type, std::uint32_t alignment);
  void store(Register pointer, Register stored, Id type, std::uint32_t alignment);
  void copy(Register to, Register from, std::uint64_t bytes, std::uint32_t alignment);
  void initialise(Register pointer, Id constant);

  // builtins.cpp
  bool lower_builtin(const Instruction& in, Register result);
  Register builtin_variable(const Instruction& variable, const Instruction& decoration);
  void lower_opencl_call(const Instruction& in, Register result);
  void lower_vector_access(const Instruction& in, Register result, const std::string& name);
  void lower_image_access(const Instruction& in, Register result);

  // synchronisation.cpp
  bool lower_synchronisation(const Instruction& in, Register result);
  std::string group_prefix(Id scope) const;
  void lower_barrier(const Instruction& in);
  bool lower_atomic(const Instruction& in, Register result);
  bool lower_collective(const Instruction& in, Register result);

  // control_flow.cpp
  void take_parameters(Id id);
  void lower_or_refuse(const Instruction& in);
  void lower_instruction(const Instruction& in, Register result);
  bool lower_control_flow(const Instruction& in, Register result);
  void check_decorations(Id id) const;
  void branch_if(Register condition, Id target);
  void jump(Id target);
  ir::Function finish();

  ModuleLowering& owner_;
  const Module& module_;
  ir::Function function_;
  std::map<Id, Register> registers_;
  std::map<Id, std::size_t> variables_;   // Their indices in the function.
  std::vector<std::uint32_t> places_{0};  // Of each label. The first is the function's exit.
  std::map<Id, Label> labels_;
  Id block_ = 0;
  std::uint32_t line_ = 0;
  ir::Operand returned_;
  bool claims_no_effects_ = false;
};

// For messages: its name, or else its number.
std::string name_for(const Module& module, Id variable);
ir::Space space_of(std::uint32_t storage_class);

}  // namespace clstress::spirv
