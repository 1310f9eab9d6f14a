#include "core/spirv.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include "core/descriptor.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "core/installation.hpp"
#include "core/process.hpp"
#include "core/text.hpp"

namespace clstress {
namespace {

Descriptor file_in_memory(std::string_view bytes) {
  Descriptor file(memfd_create("module", MFD_CLOEXEC));
  if (!file || !write_all(file.get(), bytes) || lseek(file.get(), 0, SEEK_SET) != 0) {
    throw Error("cannot hold a SPIR-V module in memory: {}", errno_text());
  }
  return file;
}

}  // namespace

bool has_spirv_magic(std::string_view bytes) {
  return bytes.starts_with("\x03\x02\x23\x07") || bytes.starts_with("\x07\x23\x02\x03");
}

// Every module declares a capability first.
bool is_spirv(std::string_view source) {
  if (has_spirv_magic(source)) return true;
  if (source.starts_with("\xef\xbb\xbf")) source.remove_prefix(3);
  for (source = trim(source); source.starts_with(';'); source = trim(source)) {
    if (source.starts_with("; SPIR-V")) return true;
    source.remove_prefix(std::min(source.find('\n'), source.size()));
  }
  return source.starts_with("OpCapability");
}

std::string source_file_name(std::string_view stem, std::string_view source) {
  return std::string(stem) + (is_spirv(source) ? ".spvasm" : ".cl");
}

SpirvAnswer run_spirv_helper(const std::vector<std::string>& task, std::string_view module) {
  // The helper limits its own CPU time.
  constexpr double patience = 600;
  const Descriptor input = file_in_memory(module), output = file_in_memory("");
  Invocation invocation{.words = task, .descriptors = {{0, input.get()}, {1, output.get()}}};
  invocation.words.insert(invocation.words.begin(), helper_path("clstress-spirv"));
  const Completion completion = run_process(std::move(invocation), patience);
  if (!completion.exit_code) {
    return {.remark = "crashes SPIRV-Tools, or takes it past its limits of time and memory"};
  }
  return {completion.exit_code == 0, read_file(fmt::format("/proc/self/fd/{}", output.get())),
          std::string(trim(completion.output))};
}

std::string spirv_text(std::string_view module, const std::string& name) {
  SpirvAnswer answer = run_spirv_helper({"text"}, module);
  if (!answer.ok) throw Error("{} {}", name, answer.remark);
  return std::move(answer.output);
}

std::string spirv_binary(std::string_view source) {
  if (has_spirv_magic(source)) return std::string(source);
  SpirvAnswer answer = run_spirv_helper({"assemble"}, source);
  if (!answer.ok) throw Error("the module {}", answer.remark);
  return std::move(answer.output);
}

}  // namespace clstress
