// Executes the code of one work-item. It stops at each barrier or collective function, and can be
// resumed once the work-group has carried that out.
#pragma once

#include <span>

#include "reference/run.hpp"
#include "reference/sequencing.hpp"

namespace clstress::reference {

enum class AccessKind : std::uint8_t { read, write, atomic };

class Interpreter {
 public:
  explicit Interpreter(Run& shared) : run(shared), sequence_(shared.budget) {}

  // `place` is its position in the current work-group, counted sub-group by sub-group.
  void start(std::uint32_t function, std::span<const Value> arguments, std::uint32_t place);
  void resume();
  bool has_ended() const { return frames_.empty(); }
  // The calls that it is in, and the iteration of each loop around them. It is equal for work-items
  // that reach a call together, and outside loops it is less for the one that is behind.
  struct ControlPath {
    std::vector<std::uint32_t> calls;
    std::vector<std::uint32_t> iterations;
    bool operator==(const ControlPath&) const = default;
  };
  const ControlPath& control_path() const { return path_; }

  Value* registers() { return &registers_[frames_.back().base]; }
  // The lanes of an operand, which must not all be unset.
  const Value* use(ir::Register first, unsigned lanes = 1);
  // Refuses a side effect that cannot be made conditional on an inexact value.
  void require_certain() const;

  // memory_access.cpp. `flags` are ir::Flag, or this one.
  static constexpr unsigned is_atomic = 256;
  Object& locate(const Value& pointer, std::uint64_t bytes, std::uint32_t alignment);
  Object& access(const Value& pointer, std::uint64_t skip, std::uint64_t bytes,
                 std::uint32_t alignment, AccessKind kind);
  void load(const Value& pointer, std::uint64_t skip, ir::Type type, std::uint32_t alignment,
            unsigned flags, Value* lanes);
  void store(const Value& pointer, std::uint64_t skip, ir::Type type, std::uint32_t alignment,
             unsigned flags, const Value* lanes);
  Accessor& accessor(ir::Space space) { return accessors_[space == ir::Space::local ? 1 : 0]; }

  Run& run;
  Sizes local_id{};
  std::uint32_t position = 0;
  const ir::Instruction* waits_at = nullptr;

 private:
  struct Loop {
    std::uint32_t start = 0;
    std::uint32_t iteration = 0;
  };
  struct Frame {
    const ir::Function* function = nullptr;
    std::uint32_t next = 0;  // The instruction.
    std::uint32_t lifetime = 0;
    std::size_t base = 0, first_variable = 0, first_loop = 0;
  };
  // A restrict pointer in scope, and how each byte of its object has been accessed since.
  struct Restriction {
    static constexpr std::size_t bytes_for_entry = 48;

    std::uint32_t id = 0;
    std::uint32_t lifetime = 0;
    std::uint32_t frame = 0, begin = 0, end = 0;
    std::unordered_map<std::uint32_t, std::uint8_t> accesses;
  };

  void step();
  void update_control_path();
  void compute_lanes(const ir::Instruction& instruction, Value* result);
  void push_frame(const ir::Function& function);
  void call_function(const ir::Call& site);
  void return_from(const ir::Instruction& instruction);
  void jump_to(std::uint32_t target);
  void enter_blocks(std::uint32_t target);
  void renew_variable(std::size_t index);
  void follow_both_sides(const ir::Instruction& branch);
  Object& variable(std::size_t index);
  std::uint32_t depth() const { return static_cast<std::uint32_t>(frames_.size()); }
  void log(LoggedAccess access);

  // memory_access.cpp
  void check_races(const Value& pointer, std::uint32_t begin, std::uint32_t end, AccessKind kind);
  Value restrict_pointer(Value pointer, std::uint32_t scope_end);
  void check_restrictions(const Value& pointer, std::uint32_t begin, std::uint32_t end,
                          bool writes);
  void end_restrictions();
  void write_block(const ir::Instruction& instruction);
  static Value with_whole_object(Value pointer, ir::Space space);

  std::vector<Frame> frames_;
  std::vector<Value> registers_;
  std::vector<Object*> variables_;
  std::vector<Loop> loops_;
  std::vector<Restriction> restrictions_;
  std::array<Accessor, 2> accessors_;
  SequenceChecker sequence_;
  ControlPath path_;
  bool is_in_builtin_ = false;
  // While both sides of a branch are followed, a store to an object whose lifetime is at most this
  // may or may not happen.
  std::uint32_t uncertain_lifetime_ = 0;
  unsigned open_branches_ = 0;
};

}  // namespace clstress::reference
