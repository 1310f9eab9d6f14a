// clstress-spirv TASK [ARGUMENT...] reads a module, binary or text, from stdin and answers on
// stdout. A refusal, with status 1, or a warning is one line on stderr. All but the first task
// refuse a module that is not valid.
//
//   assemble              the binary
//   text                  text that gives exactly this binary
//   for-device DIALECT    the binary, unless the device cannot be given it
//   optimise PASS...      the binary after those passes of spirv-opt
//   parse DIALECT         a ParseReply with the diagnosis, the kernels and the constructs
//   lower DIALECT         a ParseReply with the code for the reference executor
//   keep-kernels NAME...  text with only those kernels
//   count-edits KIND      the number of ways to make it smaller, of that kind
//   edit KIND FIRST END   readable text after those edits, unless that is invalid or no smaller
#include <sys/resource.h>
#include <unistd.h>

#include <cstdio>

#include "core/case_file.hpp"
#include "core/descriptor.hpp"
#include "core/json.hpp"
#include "core/spirv.hpp"
#include "spirv/constructs.hpp"
#include "spirv/device_support.hpp"
#include "spirv/edits/edits.hpp"
#include "spirv/kernels.hpp"
#include "spirv/lowering/lower.hpp"
#include "spirv/tools.hpp"

namespace clstress::spirv {
namespace {

void set_limit(int resource, rlim_t most) {
  const rlimit limit{most, most};
  setrlimit(resource, &limit);
}

ParseReply describe(const Module& module, const File& file, const Dialect& dialect) {
  ParseReply reply;
  const auto note = [&](Severity severity, const std::string& remark) {
    if (remark.empty()) return;
    reply.diagnosis.diagnostics.push_back({.severity = severity,
                                           .kind = Diagnosis::unsupported_kind,
                                           .text = "the module " + remark});
  };
  note(Severity::error, reason_to_withhold(module, dialect));
  note(Severity::extension, unclaimed_need(module, file, dialect));
  for (const Instruction* entry_point : module.all(spv::OpEntryPoint)) {
    reply.kernels.push_back(signature_of(module, *entry_point));
  }
  list_constructs(module, reply);
  return reply;
}

std::string as_source(const File& file, const std::string& input) {
  if (!has_spirv_magic(input)) return input;
  std::string text = exact_text_of(file);
  if (text.size() > most_kernel_bytes) {
    throw Error("is larger as text than the limit of {} MiB", most_kernel_bytes >> 20);
  }
  return text;
}

std::string answer(const std::string& task, const std::vector<std::string>& arguments,
                   const std::string& input) {
  File file = read_module_file(input);
  if (task == "assemble") return binary_of(file);
  const std::unique_ptr<const Module> module = load_valid_module(file, input);
  if (task == "text") return as_source(file, input);
  if (task == "optimise") return binary_of({optimise(file.words, arguments)});
  if (task == "keep-kernels") {
    return exact_text_of({with_only_kernels(*module, arguments), file.is_big_endian});
  }
  if (task == "count-edits") return std::to_string(list_edits(*module, arguments.at(0)).size());
  if (task == "edit") {
    file.words =
        edited(*module, arguments.at(0), std::stoul(arguments.at(1)), std::stoul(arguments.at(2)));
    return readable_text_of(file);
  }
  const auto dialect = parse_json(arguments.at(0), "the dialect").get<Dialect>();
  if (task == "parse") return encode(describe(*module, file, dialect));
  if (task == "lower") return encode(ParseReply{.module = lower(*module)});
  if (const std::string reason = reason_to_withhold(*module, dialect); !reason.empty()) {
    throw Error("{}", reason);
  }
  write_all(STDERR_FILENO, unclaimed_need(*module, file, dialect));
  return binary_of(file);
}

}  // namespace
}  // namespace clstress::spirv

int main(int count, char** words) {
  using namespace clstress;
  if (count < 2) return 2;
  spirv::set_limit(RLIMIT_AS, most_parser_memory);
  spirv::set_limit(RLIMIT_CORE, 0);
  try {
    const std::string input = read_file("/dev/stdin");
    spirv::set_limit(RLIMIT_CPU, most_parser_seconds(input.size()));
    const std::string output = spirv::answer(words[1], {words + 2, words + count}, input);
    return write_all(STDOUT_FILENO, output) ? 0 : 1;
  } catch (const Error& error) {
    write_all(STDERR_FILENO, error.what());
  } catch (const std::exception& error) {
    write_all(STDERR_FILENO, fmt::format("cannot be read: {}", error.what()));
  }
  return 1;
}
