#include "diagnosis/pass_names.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

#include "core/text.hpp"

namespace clstress::diagnosis {
namespace {

// "ImplicitGID" gives "implicit-gid", and "EarlyCSE" "early-cse".
std::string with_hyphens(std::string_view name) {
  const auto is_upper = [&](std::size_t at) {
    return std::isupper(static_cast<unsigned char>(name[at])) != 0;
  };
  std::string words;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (i > 0 && is_upper(i) && (!is_upper(i - 1) || (i + 1 < name.size() && !is_upper(i + 1))))
      words += '-';
    words += name[i];
  }
  return lower_case(words);
}

std::string described_pass(std::string_view description) {
  if (contains(description, "Instruction Selection")) return instruction_selection;
  if (contains(description, "Register Allocator")) return register_allocation;
  if (contains(description, "Assembly Printer")) return assembly_printer;
  if (description.ends_with(" Pass") || description.ends_with(" pass"))
    description.remove_suffix(5);
  return std::string(description);
}

}  // namespace

std::string canonical_pass_name(std::string_view name) {
  static const std::map<std::string, std::string> irregular{
      {"inst-combine", "instcombine"},
      {"aggressive-inst-combine", "aggressive-instcombine"},
      {"inst-simplify", "instsimplify"},
      {"simplify-cfg", "simplifycfg"},
      {"structurize-cfg", "structurizecfg"},
      {"global-opt", "globalopt"},
      {"global-dce", "globaldce"},
      {"mem-cpy-opt", "memcpyopt"},
      {"promote", "mem2reg"},
      {"inliner", "inline"},
      {"always-inliner", "always-inline"},
      {"ind-var-simplify", "indvars"},
      {"loop-idiom-recognize", "loop-idiom"},
      {"loop-full-unroll", "loop-unroll-full"},
      {"correlated-value-propagation", "correlated-propagation"},
      {"workitem-loops", work_item_loops}};
  constexpr std::array containers{"Pass Manager", "PassManager", "Adaptor",     "Unnamed pass",
                                  "Wrapper",      "Repeated",    "ManagerProxy"};
  if (std::ranges::any_of(containers, [&](auto part) { return contains(name, part); })) return "";
  if (const std::size_t space = name.find(' '); space < name.find('<')) return described_pass(name);
  name = name.substr(0, name.find_first_of("<("));
  name.remove_prefix(name.rfind(':') + 1);
  constexpr std::string_view intel_prefix = "sycl-kernel-";
  if (name.starts_with(intel_prefix)) name.remove_prefix(intel_prefix.size());
  for (const std::string_view suffix : {"Pass", "Legacy", "Impl"}) {
    if (name.ends_with(suffix)) name.remove_suffix(suffix.size());
  }
  // These begin a pipeline that the new pass manager prints with its members.
  if (name == "function" || name == "cgscc" || name == "devirt" || name == "loop" ||
      name == "loop-mssa") {
    return "";
  }
  const std::string plain = with_hyphens(name);
  const auto found = irregular.find(plain);
  return found != irregular.end() ? found->second : plain;
}

}  // namespace clstress::diagnosis
