#include "language/module_cutter.hpp"

#include <algorithm>
#include <set>

#include "core/error.hpp"
#include "core/spirv.hpp"
#include "core/text.hpp"

namespace clstress {

std::vector<std::string> kernel_names_in(const TestCase& module, Parser& parser) {
  const std::shared_ptr<const Program> program = parser.parse(module);
  std::vector<std::string> names;
  for (const KernelSignature& kernel : program->kernels) names.push_back(kernel.name);
  return names;
}

TestCase cut_module(TestCase module, const std::vector<std::string>& names, Parser& parser) {
  const std::shared_ptr<const Program> whole = parser.parse(module);
  const std::vector<std::string> all = kernel_names_in(module, parser);
  std::vector<std::string> task{"keep-kernels"};
  for (const std::string& name : names) {
    if (std::ranges::count(all, name) == 0) {
      throw Error("it has no kernel '{}'; {}", name, suggestion_for(name, all));
    }
    task.push_back(name);
  }
  SpirvAnswer cut = run_spirv_helper(task, module.source);
  if (!cut.ok) throw Error("without its other kernels, the module {}", cut.remark);
  module.source = std::move(cut.output);

  std::set<std::string> kept, gone;
  for (const KernelSignature& kernel : whole->kernels) {
    for (const KernelArgument& argument : kernel.arguments) {
      (std::ranges::count(names, kernel.name) != 0 ? kept : gone)
          .insert({argument.name, kernel.name + "." + argument.name});
    }
  }
  std::erase_if(module.launch.arguments, [&](const auto& argument) {
    return gone.contains(argument.first) && !kept.contains(argument.first);
  });
  return module;
}

}  // namespace clstress
