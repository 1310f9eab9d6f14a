#include "signatures/frames.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "core/text.hpp"

namespace clstress {
namespace {

constexpr std::array system_modules{
    "libc",      "libm",         "libpthread", "libdl",           "libstdc++", "libc++",
    "libc++abi", "libgcc_s",     "libOpenCL",  "libasan",         "libubsan",  "libtsan",
    "libtbb",    "libtbbmalloc", "linux-vdso", "ld-linux-x86-64", "[vdso]",    "clstress-worker"};

// Functions that only report a failure, allocate or copy.
constexpr std::array support_prefixes{"std::",
                                      "__gnu_cxx::",
                                      "core::",
                                      "alloc::",
                                      "rust_",
                                      "__",
                                      "_intel_fast_",
                                      "_Unwind_",
                                      "operator new",
                                      "operator delete",
                                      "llvm::report_",
                                      "llvm::llvm_unreachable",
                                      "llvm::sys::",
                                      "llvm::allocate_buffer",
                                      "llvm::deallocate_buffer",
                                      "llvm::SmallVector",
                                      "llvm::DenseMap",
                                      "llvm::SmallPtrSet",
                                      "llvm::CrashRecoveryContext",
                                      "llvm::function_ref",
                                      "llvm::cast",
                                      "llvm::dyn_cast",
                                      "llvm::isa"};

// Stored signatures depend on this order.
struct ByText {
  bool operator()(const Function& a, const Function& b) const {
    return function_text(a) < function_text(b);
  }
};
using FunctionCounts = std::map<Function, unsigned, ByText>;

std::string module_stem(const std::string& module) { return module.substr(0, module.find(".so")); }

bool is_support_code(const Frame& frame, const std::string& name) {
  const std::string stem = module_stem(frame.module);
  return frame.module.empty() || stem.starts_with("libclang_rt.") ||
         std::ranges::count(system_modules, stem) != 0 ||
         std::ranges::any_of(support_prefixes, [&](auto start) { return name.starts_with(start); });
}

// Drops what is in brackets, the return type of a template, the suffix of a clone or a lambda, and
// Rust's hash.
std::string bare_name(const std::string& function) {
  const std::string text = replace_all(function, "(anonymous namespace)::", "");
  std::string name;
  int depth = 0;
  for (const char c : text) {
    const bool in_operator = depth == 0 && contains(name.substr(name.rfind(':') + 1), "operator");
    if (c == '(' || c == '[' || c == '{' || (c == '<' && !in_operator)) {
      ++depth;
    } else if (depth > 0) {
      depth -= c == ')' || c == ']' || c == '}' || c == '>' ? 1 : 0;
    } else {
      name += c;
    }
  }
  name = trim(replace_all(name, " const", ""));
  if (!contains(name, "operator")) name.erase(0, name.rfind(' ') + 1);
  name = name.substr(0, std::min(name.find_first_of(".@"), name.find("::$_")));
  constexpr std::size_t rust_hash_size = std::string_view("::h0123456789abcdef").size();
  const std::size_t hash = name.rfind("::h");
  return hash != std::string::npos && hash + rust_hash_size == name.size() ? name.erase(hash)
                                                                           : name;
}

}  // namespace

bool runs_passes(const Function& function) {
  return contains(function.name, "PassManager") || contains(function.name, "PassModel");
}

Function function_of(const Frame& frame) {
  if (std::string name = bare_name(frame.function); !name.empty()) return {.name = name};
  return {module_stem(frame.module),
          frame.function_offset != 0 ? frame.function_offset : frame.offset};
}

std::vector<Function> driver_functions(const Stack& frames) {
  std::vector<Function> functions;
  for (const Frame& frame : frames) {
    Function function = function_of(frame);
    if (!is_support_code(frame, function.name)) functions.push_back(std::move(function));
  }
  return functions;
}

std::optional<Function> recursing_function(const Stack& frames) {
  constexpr unsigned least_rounds = 4;
  FunctionCounts counts;
  for (const Function& function : driver_functions(frames)) ++counts[function];
  // How often each function of the cycle occurs depends on the kernel, so the first by name is
  // taken, and one with a name before one with an offset.
  std::optional<Function> chosen;
  for (const auto& [function, count] : counts) {
    const bool better = !chosen || (chosen->offset && !function.offset);
    if (count >= least_rounds && better) chosen = function;
  }
  return chosen;
}

std::optional<Function> runaway_function(const std::vector<Stack>& samples) {
  constexpr std::size_t deepest = 6;
  FunctionCounts votes;
  for (const Stack& sample : samples) {
    std::vector<Function> functions = driver_functions(sample);
    if (functions.empty()) continue;
    std::ranges::reverse(functions);
    // The pass that a sample lands in depends on timing, so the pass manager's caller is used.
    const auto manager = std::ranges::find_if(functions, runs_passes);
    if (manager != functions.end() && manager != functions.begin()) {
      ++votes[*(manager - 1)];
    } else {
      ++votes[functions[std::min(deepest, functions.size()) - 1]];
    }
  }
  const auto most =
      std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
  return most != votes.end() ? std::optional(most->first) : std::nullopt;
}

}  // namespace clstress
