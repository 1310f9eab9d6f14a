// A signature identifies a bug. It is equal for every case that hits the bug on one build of a
// driver, whatever the addresses, install paths, names in the kernel or history of the worker.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/stage.hpp"

namespace clstress {

enum class Failure {
  none,
  error,  // A diagnostic, an internal error or a failed call.
  crash,
  stack_overflow,
  runaway,  // A busy hang, or memory past the cap.
  blocked,
  race,
  rejects_valid,
  accepts_invalid,
  wrong_code,
  wrong_argument,
  slow_compile,
  test_command,  // The user's own test of a reduction accepts the case.
};
constexpr auto names_of(Failure /*tag*/) {
  return std::array{"",
                    "error",
                    "crash",
                    "stack-overflow",
                    "runaway",
                    "blocked",
                    "race",
                    "rejects-valid",
                    "accepts-invalid",
                    "wrong-code",
                    "wrong-argument",
                    "slow-compile",
                    "test-command"};
}

// Whether it is a silent failure, which only an oracle detects.
constexpr bool is_from_oracle(Failure failure) {
  return failure >= Failure::rejects_valid && failure <= Failure::slow_compile;
}

// A function of a driver: by its name or, in a stripped library, by that library and its offset.
struct Function {
  std::string name;
  std::optional<std::uint64_t> offset;

  bool operator==(const Function&) const = default;
  auto operator<=>(const Function&) const = default;
};

struct Signature {
  std::optional<Stage> stage;  // None in one that is only a key for merging findings.
  Failure failure = Failure::none;
  std::string ending;                   // Of a crash: "SIGSEGV" or "exit 9".
  std::string message;                  // Without paths, numbers and the kernel's names.
  std::vector<Function> frames;         // Innermost first.
  std::vector<std::string> constructs;  // The built-ins and statements of the kernel, sorted.

  bool empty() const { return failure == Failure::none; }
  // Whether it holds only for one build of the driver.
  bool has_offsets() const;

  bool operator==(const Signature&) const = default;
  auto operator<=>(const Signature&) const = default;
};

// "llvm::Value::getName" or "libRusticlOpenCL+0x1a2b0"
std::string function_text(const Function& function);
// "SIGSEGV in a < b < c"
std::string failure_text(const Signature& signature);
// "build: SIGSEGV in a < b < c". Finding ids are hashes of this, so it must not change.
std::string signature_text(const Signature& signature);

// Format 1 stored only the text. Nothing else may take that text apart.
Signature migrate_signature(std::string_view text);

// Whether the message comes from a helper that any part of a compiler may call, such as a failed
// cast, so that a signature needs frames too.
bool is_general_message(std::string_view message);
// LLVM's "Cannot select" with only the operation, and not the types and operands of the node.
std::string without_node_dump(const std::string& message);

}  // namespace clstress
