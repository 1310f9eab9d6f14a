// What the executor saw while it ran a launch, for the reducer: the lines that ran, the arguments
// of built-ins, and the use of buffers. Of a sampled launch it covers the sample.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "language/ir.hpp"
#include "language/numeric.hpp"

namespace clstress::reference {

class Interpreter;
class Object;
enum class AccessKind : std::uint8_t;

// A call of a built-in that only computes a number from numbers.
struct TracedCall {
  static constexpr std::size_t most_executions = 1024;

  std::string name;
  std::uint32_t line = 0;
  Numeric result;
  std::vector<Numeric> types;  // Of its arguments.
  // The bytes of each argument, for each distinct execution. An inexact float is its lower bound.
  std::set<std::vector<std::string>> arguments;
};

struct BufferUse {
  static constexpr std::size_t most_reads = 1 << 16;

  std::uint64_t end = 0;         // Of the last byte that is read or written.
  std::set<std::uint32_t> read;  // Offsets. It is incomplete once it holds most_reads.
};

struct Trace {
  // Set these before the run to learn who writes that byte of that argument.
  std::string watched_buffer;
  std::uint64_t watched_offset = 0;
  std::optional<std::array<std::uint64_t, 3>> writer;  // Its global id, less the launch's offset.

  std::vector<bool> executed;                 // By line.
  std::map<std::uint64_t, TracedCall> calls;  // In source order within each function.
  std::map<std::string, BufferUse> buffers;   // Also images. By the argument's name.

  void note_step(Interpreter& item, const ir::Instruction& instruction);
  void note_access(const Interpreter& item, const Object& object, std::uint32_t begin,
                   std::uint32_t end, AccessKind kind);
};

}  // namespace clstress::reference
