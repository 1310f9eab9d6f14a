// Cases that are SPIR-V modules. Such a case's source is assembly text, from which the module's
// exact bytes can be made again. SPIRV-Tools can crash or hang on a module, so it runs in the
// helper clstress-spirv, under limits.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace clstress {

constexpr std::uint64_t most_module_bytes = 8 << 20;

// In either byte order.
bool has_spirv_magic(std::string_view bytes);
// Whether a case's source is a module, and not OpenCL C.
bool is_spirv(std::string_view source);
// The name of a file that holds this source: STEM.cl or STEM.spvasm.
std::string source_file_name(std::string_view stem, std::string_view source);

struct SpirvAnswer {
  bool ok = false;
  std::string output;
  // Why it is not ok, or else any warning. One line, to follow the module's name: "is empty".
  std::string remark;
};

// spirv/main.cpp lists the tasks. `module` is binary or text. Throws Interrupted on Ctrl-C.
SpirvAnswer run_spirv_helper(const std::vector<std::string>& task, std::string_view module);

// The text of a valid module. Throws for any other, which the message calls `name`.
std::string spirv_text(std::string_view module, const std::string& name);
// The bytes that the driver gets. Throws for text that does not assemble.
std::string spirv_binary(std::string_view source);

}  // namespace clstress
