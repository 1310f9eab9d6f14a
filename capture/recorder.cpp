#include "capture/recorder.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "capture/case_files.hpp"
#include "core/case_file.hpp"
#include "core/error.hpp"
#include "core/log.hpp"
#include "core/private_files.hpp"
#include "core/text.hpp"
#include "core/words.hpp"

namespace clstress::capture {
namespace {

// The NAME of the first "kernel void NAME". It only has to help a person find the file.
std::string first_kernel_name(std::string_view source) {
  const auto in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  std::array<std::string_view, 3> words;
  for (const char* at = source.begin(); at != source.end();) {
    const char* begin = std::find_if(at, source.end(), in_word);
    at = std::find_if_not(begin, source.end(), in_word);
    words = {words[1], words[2], {begin, at}};
    if (words[0].ends_with("kernel") && words[1] == "void" && !words[2].starts_with("__")) {
      return std::string(words[2]);
    }
  }
  return "program";
}

}  // namespace

Recorder::Recorder(fs::path folder) : folder_(std::move(folder)) {
  const PrivateFiles for_owner_only;
  make_folder(folder_);
  if (access(folder_.c_str(), W_OK | X_OK) != 0) {
    throw Error("cannot write to {}: {}; choose another folder", folder_.string(), errno_text());
  }
}

RecordedProgram Recorder::enter(const CallInfo& info) {
  if (info.programs.empty()) return {};
  try {
    if (info.call == "clLinkProgram") return linked(info);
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
  if (!info.spirv.empty()) {
    return {save({.source = info.spirv, .options = info.input.options, .route = Route::spirv}),
            info.device, info.library};
  }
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
    if (program.file.empty()) return program;
    const TestCase input = read_case(program.file);
    if (input.route == Route::spirv) return info.programs.size() == 1 ? program : RecordedProgram{};
    joined.source += info.programs.size() == 1
                         ? input.source
                         : replace_all(input.source, "\xef\xbb\xbf", "") + "\n";
    if (!input.options.empty() && std::ranges::count(options, input.options) == 0) {
      options.push_back(input.options);
    }
  }
  joined.options = join(options, " ");
  // A case always links an executable.
  std::vector<std::string> link_options = split_words(info.input.options);
  std::erase(link_options, "-create-library");
  std::erase(link_options, "-enable-link-options");
  joined.link_options = option_line(link_options);
  program.file = save(joined);
  program.is_joined |= info.programs.size() > 1;
  return program;
}

fs::path Recorder::save(const TestCase& test) {
  const fs::path file = save_case(folder_, first_kernel_name(test.source), {.test = test});
  files.insert(file);
  return file;
}

}  // namespace clstress::capture
