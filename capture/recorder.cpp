#include "capture/recorder.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "core/case_file.hpp"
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

}  // namespace

Recorder::Recorder(fs::path folder) : folder_(std::move(folder)) {
  make_folder(folder_);
  if (access(folder_.c_str(), W_OK | X_OK) != 0) {
    throw Error("cannot write to {}: {}; choose another folder", folder_.string(), errno_text());
  }
}

RecordedProgram Recorder::enter(const Notice& notice) {
  if (notice.programs.empty()) return {};
  try {
    if (notice.call == "clLinkProgram") return linked(notice);
    if (notice.call != "clBuildProgram" && notice.call != "clCompileProgram") {
      return recalled(notice.process, notice.programs.front());
    }
    // The handle may have been another program's.
    remember(notice.process, notice.programs.front(), {});
    const RecordedProgram program = compiled(notice);
    remember(notice.process, notice.programs.front(), program);
    return program;
  } catch (const std::runtime_error& error) {
    failure = error.what();
    return {};
  }
}

void Recorder::remember(pid_t process, const std::string& handle, const RecordedProgram& program) {
  programs_[{process, handle}] = program;
}

RecordedProgram Recorder::recalled(pid_t process, const std::string& handle) const {
  const auto found = programs_.find({process, handle});
  return found != programs_.end() ? found->second : RecordedProgram{};
}

RecordedProgram Recorder::compiled(const Notice& notice) {
  if (notice.submission.source.empty()) {
    ++without_source;
    return {};
  }
  Inlined inlined = inline_includes(notice.submission);
  if (notice.call == "clCompileProgram") inlined.test.route = Route::link;
  const std::size_t known = files.size();
  const fs::path file = save(inlined.test);
  if (inlined.needs_files && files.size() != known) {
    log::warning("{} has an #include that cannot be followed, so it needs the application's files",
                 file.string());
  }
  return {file, notice.device, notice.library};
}

// A case is one source, so the inputs are joined, and so are their options.
RecordedProgram Recorder::linked(const Notice& notice) {
  RecordedProgram program;
  TestCase joined{.route = Route::link};
  std::vector<std::string> options;
  for (const std::string& handle : notice.programs) {
    program = recalled(notice.process, handle);
    if (program.file.empty() || notice.programs.size() == 1) return program;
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

// Named by its content, so a repeated build or a second capture overwrites nothing.
fs::path Recorder::save(const TestCase& test) {
  fs::path file =
      folder_ / fmt::format("{}-{:.8}.cl", first_kernel_name(test.source), case_id(test));
  if (!fs::exists(file)) write_case(file, test);
  files.insert(file);
  return file;
}

}  // namespace clstress::capture
