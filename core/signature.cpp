#include "core/signature.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace clstress {
namespace {

std::string what_failed(const Signature& signature) {
  const std::string& message = signature.message;
  switch (signature.failure) {
    case Failure::crash: return signature.ending + (message.empty() ? "" : ": " + message);
    case Failure::stack_overflow: return "stack overflow";
    case Failure::runaway: return "runaway";
    case Failure::blocked: return "blocked";
    case Failure::race: return "the driver fails under " + message;
    case Failure::rejects_valid: return "valid code is refused: " + message;
    case Failure::accepts_invalid: return "invalid code is accepted: " + message;
    case Failure::wrong_code: return message.empty() ? "wrong code" : "wrong code, " + message;
    case Failure::slow_compile: return "compile time explodes with each " + message;
    case Failure::test_command: return "test command";
    default: return message;
  }
}

}  // namespace

bool Signature::has_offsets() const {
  return std::ranges::any_of(frames, [](const Function& one) { return one.offset.has_value(); });
}

std::string function_text(const Function& function) {
  return function.offset ? fmt::format("{}+{:#x}", function.name, *function.offset) : function.name;
}

std::string failure_text(const Signature& signature) {
  std::string text = what_failed(signature);
  for (const Function& frame : signature.frames) {
    text += (&frame == signature.frames.data() ? " in " : " < ") + function_text(frame);
  }
  if (!signature.constructs.empty()) text += "; uses " + join(signature.constructs, ", ");
  return text;
}

std::string signature_text(const Signature& signature) {
  if (!signature.stage) return failure_text(signature);
  return fmt::format("{}: {}", name_of(*signature.stage), failure_text(signature));
}

bool is_general_message(std::string_view message) {
  constexpr std::array phrases{"Casting.h",        "SmallVector.h", "ArrayRef.h", "DenseMap.h",
                               "APInt.h",          "Type.h",        "Type.cpp",   "Value.cpp",
                               "terminate called", "malloc",        "free(",      "corrupt",
                               "Sanitizer",        "smashing"};
  return std::ranges::any_of(phrases, [&](auto phrase) { return contains(message, phrase); });
}

// A back end that lacks one atomic operation lacks them all, so they count as one.
std::string without_node_dump(const std::string& message) {
  constexpr std::string_view selection = "Cannot select: ";
  const std::size_t at = message.find(selection);
  if (at == std::string::npos) return message;
  std::string operation = message.substr(at + selection.size());
  if (const std::size_t equals = operation.find(" = "); equals != std::string::npos) {
    operation.erase(0, equals + 3);
    operation.resize(std::min(operation.find_first_of(" <["), operation.size()));
  }
  // LLVM's condition codes, such as seteq and setuge, which are operands of setcc.
  if (operation.starts_with("set") && operation != "setcc") operation = "a condition code";
  if (operation.starts_with("ValueType:")) operation = "ValueType";
  if (operation.starts_with("Atomic")) operation = "an atomic operation";
  return message.substr(0, at + selection.size()) + operation;
}

}  // namespace clstress
