#include "capture/recorder.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "core/case_file.hpp"
#include "core/error.hpp"
#include "core/log.hpp"
#include "core/text.hpp"

namespace clstress::capture {
namespace {

// The NAME of the first "kernel void NAME". It only has to help a person find the file.
std::string first_kernel_name(std::string_view source) {
  constexpr std::size_t longest = 40;
  const auto in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  std::array<std::string_view, 3> words;
  for (const char* at = source.begin(); at != source.end();) {
    const char* begin = std::find_if(at, source.end(), in_word);
    at = std::find_if_not(begin, source.end(), in_word);
    words = {words[1], words[2], {begin, at}};
    if (words[0].ends_with("kernel") && words[1] == "void" && !words[2].starts_with("__")) {
      return std::string(words[2].substr(0, longest));
    }
  }
  return "program";
}

// A link to a missing file uses its name too.
bool is_unused(const fs::path& path) { return !fs::exists(fs::symlink_status(path)); }

bool holds_case(const fs::path& file, const TestCase& test) {
  try {
    return fs::is_regular_file(file) && case_id(read_case(file)) == case_id(test);
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

Recorder::Recorder(fs::path folder) : folder_(std::move(folder)) {
  make_folder(folder_);
  if (access(folder_.c_str(), W_OK | X_OK) != 0) {
    throw Error("cannot write to {}: {}; choose another folder", folder_.string(), errno_text());
  }
}

RecordedProgram Recorder::enter(const CallInfo& info) {
  if (info.programs.empty()) return {};
  try {
    if (info.call == "clLinkProgram") return linked(info);
    if (!info.launch.offset.empty()) return launched(info);
    if (info.call != "clBuildProgram" && info.call != "clCompileProgram") {
      return find_program(info.process, info.programs.front());
    }
    // The handle may have been another program's.
    remember(info.process, info.programs.front(), {});
    const RecordedProgram program = compiled(info);
    remember(info.process, info.programs.front(), program);
    return program;
  } catch (const std::runtime_error& error) {
    failure = error.what();
    return {};
  }
}

void Recorder::remember(pid_t process, const std::string& handle, const RecordedProgram& program) {
  programs_[{process, handle}] = program;
}

RecordedProgram Recorder::find_program(pid_t process, const std::string& handle) const {
  const auto found = programs_.find({process, handle});
  return found != programs_.end() ? found->second : RecordedProgram{};
}

RecordedProgram Recorder::compiled(const CallInfo& info) {
  if (info.input.source.empty()) {
    ++without_source;
    return {};
  }
  Inlined inlined = inline_includes(info.input);
  if (info.call == "clCompileProgram") inlined.test.route = Route::link;
  const std::size_t known = files.size();
  const fs::path file = save(inlined.test);
  if (inlined.needs_files && files.size() != known) {
    log::warning("{} has an #include that cannot be followed, so it needs the application's files",
                 file.string());
  }
  return {file, info.device, info.library};
}

// A case is one source, so the inputs are joined, and so are their options.
RecordedProgram Recorder::linked(const CallInfo& info) {
  RecordedProgram program;
  TestCase joined{.route = Route::link};
  std::vector<std::string> options;
  for (const std::string& handle : info.programs) {
    program = find_program(info.process, handle);
    if (program.file.empty() || info.programs.size() == 1) return program;
    const TestCase input = read_case(program.file);
    joined.source += replace_all(input.source, "\xef\xbb\xbf", "") + "\n";
    if (!input.options.empty() && std::ranges::count(options, input.options) == 0) {
      options.push_back(input.options);
    }
  }
  joined.options = join(options, " ");
  program.file = save(joined);
  return program;
}

// A launch applies to every kernel of a case, so it goes into a copy and not into the build's case.
RecordedProgram Recorder::launched(const CallInfo& info) {
  constexpr unsigned most_launches = 8;
  RecordedProgram program = find_program(info.process, info.programs.front());
  unsigned& saved = launches_saved_[program.file];
  const auto has_zero = [](const auto& sizes) { return std::ranges::count(sizes, 0U) != 0; };
  const Launch& launch = info.launch;
  if (program.file.empty() || saved == most_launches || launch.global.empty() ||
      has_zero(launch.global) || has_zero(launch.local)) {
    return program;
  }
  TestCase test = read_case(program.file);
  test.launch = launch;
  const std::size_t known = files.size();
  program.file = save(test);
  saved += files.size() - known;
  return program;
}

// The name depends on the content, so a repeated build adds nothing. If the user has put something
// else under that name, or edited an earlier capture, the case gets a numbered one.
fs::path Recorder::save(const TestCase& test) {
  const std::string stem = fmt::format("{}-{:.8}", first_kernel_name(test.source), case_id(test));
  fs::path file = folder_ / (stem + ".cl");
  for (int number = 2; !holds_case(file, test); ++number) {
    if (is_unused(file) && is_unused(side_file_of(file))) {
      write_case(file, test);
      break;
    }
    file = folder_ / fmt::format("{}-{}.cl", stem, number);
  }
  files.insert(file);
  return file;
}

}  // namespace clstress::capture
