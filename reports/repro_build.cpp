#include "reports/repro_build.hpp"

#include <cctype>
#include <cstring>

#include <fmt/core.h>

#include "core/cxx_for_opencl.hpp"
#include "core/spirv.hpp"
#include "core/text.hpp"
#include "reports/c_code.hpp"
#include "reports/commands.hpp"
#include "reports/escape.hpp"

namespace clstress {
namespace {

// The longest run of words in the message, which has no line number, address or path.
std::string longest_phrase(std::string_view message) {
  std::string_view longest;
  for (std::size_t start = 0, end = 0; end <= message.size(); ++end) {
    const auto byte = static_cast<unsigned char>(end < message.size() ? message[end] : 0);
    if (std::isalpha(byte) != 0 || byte == ' ') continue;
    if (end - start > longest.size()) longest = message.substr(start, end - start);
    start = end + 1;
  }
  return std::string(trim(longest).substr(0, 50));
}

class BuildWriter {
 public:
  explicit BuildWriter(const Finding& finding)
      : finding_(finding),
        shows_log_(finding.outcome.verdict <= Verdict::error && !finding.outcome.mismatch) {}

  std::string code() {
    const TestCase& test = finding_.repro;
    if (shows_log_) add("static char build_log[1 << 20];");
    const std::string given = build_options(finding_.target, finding_.repro);
    const std::string options =
        option_code("options", test.route == Route::spirv ? without_cxx(given) : given);
    const std::string build = "clBuildProgram(program, 1, &device, " + options + ", NULL, NULL)";
    is_spirv(test.source) || test.route == Route::spirv ? create_from_module()
                                                        : create_from_source();
    if (test.route == Route::link) {
      compile_and_link(options);
    } else {
      call("built", build, "CL_BUILD_PROGRAM_FAILURE");
    }
    if (test.route == Route::binary) {
      get_binary(true);
      add("const unsigned char **bytes = (const unsigned char **)&binary;");
      add("STEP(program = clCreateProgramWithBinary(context, 1, &device, &size, bytes, NULL, "
          "&status));");
      call("rebuilt", build, "CL_BUILD_PROGRAM_FAILURE");
    }
    if (finding_.depth == Depth::binary && needs_stage(finding_, Stage::binary)) {
      // PoCL compiles and packs the whole binary to tell its size.
      get_binary(finding_.target.platform != "Portable Computing Language");
    }
    return join(lines_, "\n");
  }

 private:
  void add(const std::string& statement) { lines_.push_back("  " + statement); }

  // Short options go into the call.
  std::string option_code(const std::string& name, const std::string& options) {
    std::string code = string_code(options);
    if (code.size() <= 16 || (code.size() <= 26 && finding_.repro.route != Route::link))
      return code;
    add(fmt::format("const char *{} = {};", name, code));
    return name;
  }

  void create_from_source() {
    const std::string& source = finding_.repro.source;
    const bool has_nul = contains(source, {"\0", 1});
    if (has_nul) add(fmt::format("const size_t length = {};", source.size()));
    add(fmt::format(
        "STEP(cl_program program = clCreateProgramWithSource(context, 1, &source, {}, &status));",
        has_nul ? "&length" : "NULL"));
  }

  void create_from_module() {
    const bool is_inside = is_spirv(finding_.repro.source);
    if (!is_inside) {
      add("static char module[32 << 20];");
      add(R"(FILE *file = fopen("repro.spv", "rb");)");
      add(R"c(if (!file) err(2, "repro.spv (the first comment says how to make it)");)c");
      add("const size_t length = fread(module, 1, sizeof module, file);");
    }
    // Before OpenCL 2.1, SPIR-V is taken only through cl_khr_il_program.
    const std::string& version = finding_.target.version;
    const bool is_old = version.starts_with("OpenCL ") && version < "OpenCL 2.1";
    if (is_old) {
      add("cl_platform_id owner;");
      add("STEP(status = clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof owner, &owner, "
          "NULL));");
      add("cl_program (*create)(cl_context, const void *, size_t, cl_int *) =");
      add(R"(    clGetExtensionFunctionAddressForPlatform(owner, "clCreateProgramWithILKHR");)");
      add(R"(if (!create) errx(2, "the device takes no SPIR-V");)");
    }
    add(fmt::format("STEP(cl_program program = {}(context, module, {}, &status));",
                    is_old ? "create" : "clCreateProgramWithIL",
                    is_inside ? "sizeof module" : "length"));
  }

  void compile_and_link(const std::string& options) {
    call("compiled",
         "clCompileProgram(program, 1, &device, " + options + ", 0, 0, NULL, NULL, NULL)",
         "CL_COMPILE_PROGRAM_FAILURE");
    if (!needs_stage(finding_, Stage::link)) return;
    const std::string linking = option_code("linking", finding_.repro.link_options);
    if (!is_plain()) add("cl_int linked;");
    add(fmt::format(
        "STEP(program = clLinkProgram(context, 1, &device, {}, 1, &program, NULL, NULL, &{}));",
        linking, is_plain() ? "status" : "linked"));
    if (!is_plain()) check("linked", "CL_LINK_PROGRAM_FAILURE");
  }

  void get_binary(bool with_bytes) {
    if (!has_size_) add("size_t size;");
    add("STEP(status = clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, "
        "NULL));");
    if (with_bytes) {
      add(has_size_ ? "binary = malloc(size);" : "unsigned char *binary = malloc(size);");
      add("STEP(status = clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, "
          "NULL));");
    }
    has_size_ = true;
  }

  // Whether any error of a build ends the program with status 1 and no log.
  bool is_plain() const { return finding_.valid && !shows_log_; }

  void call(const std::string& result, const std::string& function, const std::string& refusal) {
    add(fmt::format("STEP({} = {});", is_plain() ? "status" : "cl_int " + result, function));
    if (!is_plain()) check(result, refusal);
  }

  // A sound driver may refuse invalid code, though not with the words of an internal error.
  void check(const std::string& result, const std::string& refusal) {
    const Outcome& outcome = finding_.outcome;
    std::string exit_status = finding_.valid ? "1" : result + " != " + refusal;
    if (!shows_log_) {
      add(fmt::format(R"(if ({0}) errx({1}, "it returned %d", {0});)", result, exit_status));
      return;
    }
    add("clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 1 << 20, build_log, NULL);");
    if (!finding_.valid && outcome.reason == Reason::internal) {
      const std::string phrase = longest_phrase(outcome.message);
      exit_status = contains(outcome.log, phrase)
                        ? fmt::format("strstr(build_log, {}) != NULL", c_string(phrase))
                        : "1";
    }
    add(fmt::format(R"(if ({0}){1}errx({2}, "it returned %d:\n%s", {0}, build_log);)", result,
                    exit_status == "1" ? " " : "\n    ", exit_status));
  }

  const Finding& finding_;
  bool shows_log_;
  bool has_size_ = false;
  std::vector<std::string> lines_;
};

}  // namespace

bool needs_stage(const Finding& finding, Stage stage) {
  const Outcome& outcome = finding.outcome;
  if (finding.kind == FindingKind::accepts_invalid) return stage <= Stage::build;
  if (outcome.verdict == Verdict::success) return stage != Stage::release;
  return stage <= outcome.stage || outcome.stage == Stage::context;
}

std::string source_code(const TestCase& test) {
  if (!is_spirv(test.source)) {
    const std::string literal = c_string(test.source);
    const bool fits = std::min(literal.find('\n'), literal.size()) < c_line_width - 22;
    return fmt::format("const char *source ={}{};", fits ? " " : "\n    ", literal);
  }
  std::vector<std::string> words;
  const std::string binary = spirv_binary(test.source);
  for (std::size_t at = 0; at < binary.size(); at += 4) {
    std::uint32_t word = 0;
    std::memcpy(&word, &binary[at], sizeof word);
    words.push_back(word < 1000 ? std::to_string(word) : fmt::format("{:#x}", word));
  }
  return wrapped("const unsigned module[] = {" + join(words, ", ") + "};", "    ");
}

std::string build_code(const Finding& finding) { return BuildWriter(finding).code(); }

}  // namespace clstress
