#include "watchdog/supervision/include_folders.hpp"

#include "core/files.hpp"
#include "core/text.hpp"

namespace clstress {
namespace {

constexpr std::string_view option_blanks = " \t\r\n";

bool has_include(std::string_view source) {
  for (std::size_t at = source.find('#'); at != std::string_view::npos;
       at = source.find('#', at + 1)) {
    const std::size_t word = source.find_first_not_of(" \t", at + 1);
    if (word != std::string_view::npos && source.substr(word).starts_with("include")) return true;
  }
  return contains(source, "__has_include");
}

}  // namespace

std::string_view first_option_word(std::string_view options) {
  bool quoted = false;
  for (std::size_t i = 0; i < options.size(); ++i) {
    if (options[i] == '"') quoted = !quoted;
    if (!quoted && contains(option_blanks, options.substr(i, 1))) return options.substr(0, i);
  }
  return options;
}

std::string options_with_includes(const Job& job,
                                  const std::function<std::string(const fs::path&)>& spell) {
  std::string options;
  if (!job.folder.empty() && has_include(job.test.source)) {
    options = "-I " + spell(fs::absolute(job.folder)) + " ";
  }
  // Everything else is copied byte for byte.
  bool folder_follows = false;
  for (std::string_view rest = job.test.options; !rest.empty();) {
    const std::string_view word = first_option_word(rest);
    if (word.empty()) {
      options += rest.front();
      rest.remove_prefix(1);
      continue;
    }
    rest.remove_prefix(word.size());
    const std::string bare = replace_all(word, "\"", "");
    const std::string flag = !folder_follows && bare.starts_with("-I") ? "-I" : "";
    const std::string folder = folder_follows || !flag.empty() ? bare.substr(flag.size()) : "";
    const bool usable = folder.empty() || (folder.starts_with('/') && !contains(folder, " "));
    options += usable ? std::string(word) : flag + spell(fs::absolute(folder));
    folder_follows = !folder_follows && bare == "-I";
  }
  return options;
}

std::string FolderLinks::options_for(const Job& job) {
  links_.clear();
  return options_with_includes(job, [this](const fs::path& folder) {
    std::string name = "include-" + hex_hash_of(folder.native());
    std::error_code exists_already;
    fs::create_directory_symlink(folder, home_ / name, exists_already);
    links_[name] = folder;
    return name;
  });
}

void FolderLinks::restore_paths(Outcome& outcome) const {
  for (std::string* text : {&outcome.log, &outcome.output, &outcome.message}) {
    *text = replace_all(*text, home_.native() + "/", "");
    for (const auto& [name, folder] : links_) {
      const std::string real = (folder / "").lexically_normal();
      *text = replace_all(replace_all(*text, "./" + name + "/", real), name + "/", real);
    }
  }
}

}  // namespace clstress
