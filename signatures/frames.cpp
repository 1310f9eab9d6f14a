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

// How a function's name starts when it only carries a failure out, or allocates or copies.
constexpr std::array plumbing_prefixes{"std::",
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

std::string module_stem(const std::string& module) { return module.substr(0, module.find(".so")); }

bool is_plumbing(const Frame& frame, const std::string& place) {
  const std::string stem = module_stem(frame.module);
  return frame.module.empty() || stem.starts_with("libclang_rt.") ||
         std::ranges::count(system_modules, stem) != 0 ||
         std::ranges::any_of(plumbing_prefixes,
                             [&](auto start) { return place.starts_with(start); });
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

bool runs_passes(const std::string& place) {
  return contains(place, "PassManager") || contains(place, "PassModel");
}

std::string place_of(const Frame& frame) {
  if (std::string name = bare_name(frame.function); !name.empty()) return name;
  return fmt::format("{}+{:#x}", module_stem(frame.module),
                     frame.function_offset != 0 ? frame.function_offset : frame.offset);
}

std::vector<std::string> meaningful_places(const Stack& frames) {
  std::vector<std::string> places;
  for (const Frame& frame : frames) {
    std::string place = place_of(frame);
    if (!is_plumbing(frame, place)) places.push_back(std::move(place));
  }
  return places;
}

std::string recurring_place(const Stack& frames) {
  constexpr unsigned least_rounds = 4;
  std::map<std::string, unsigned> counts;
  for (const std::string& place : meaningful_places(frames)) ++counts[place];
  // The cycle's members come round at rates that depend on the kernel, so the choice is by name;
  // one that has a name says more than an offset.
  std::string chosen;
  for (const auto& [place, count] : counts) {
    const bool better = chosen.empty() || (contains(chosen, "+0x") && !contains(place, "+0x"));
    if (count >= least_rounds && better) chosen = place;
  }
  return chosen;
}

std::string runaway_place(const std::vector<Stack>& samples) {
  constexpr std::size_t deepest = 6;
  std::map<std::string, unsigned> votes;
  for (const Stack& sample : samples) {
    std::vector<std::string> places = meaningful_places(sample);
    if (places.empty()) continue;
    std::ranges::reverse(places);
    // The passes take turns, so which of them a sample meets is chance.
    const auto manager = std::ranges::find_if(places, runs_passes);
    if (manager != places.end() && manager != places.begin()) {
      ++votes[*(manager - 1)];
    } else {
      ++votes[places[std::min(deepest, places.size()) - 1]];
    }
  }
  const auto most =
      std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
  return most != votes.end() ? most->first : "";
}

}  // namespace clstress
