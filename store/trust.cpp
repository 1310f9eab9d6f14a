#include "store/trust.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <mutex>
#include <set>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "core/words.hpp"

namespace clstress {
namespace {

fs::path trust_folder() {
  const char* state = std::getenv("XDG_STATE_HOME");
  if (state != nullptr && *state == '/') return fs::path(state) / "clstress/trusted";
  const char* home = std::getenv("HOME");
  if (home == nullptr || *home != '/') throw Error("HOME is not set");
  return fs::path(home) / ".local/state/clstress/trusted";
}

// The hash that names a record is not cryptographic, so the text is compared too.
bool has_record(const std::string& text) {
  try {
    return read_file(trust_folder() / hex_hash_of(text)) == text;
  } catch (const Error&) {
    return false;
  }
}

void add_record(const std::string& text) {
  if (has_record(text)) return;
  try {
    const fs::path folder = trust_folder();
    make_folder(folder.parent_path());
    mkdir(folder.c_str(), 0700);  // A variable's value may be a secret.
    replace_file(folder / hex_hash_of(text), text);
  } catch (const Error& error) {
    static std::once_flag warned;
    std::call_once(warned, [&] {
      log::warning("{}; set XDG_STATE_HOME, or give the same flags again when you resume",
                   error.what());
    });
  }
}

std::string target_record(const Target& target) {
  std::string text =
      fmt::format("library {}\ncommand {}\nwrapper {}\n", shell_line({target.library}),
                  shell_line(target.command), shell_line(target.wrapper));
  for (const auto& [name, value] : target.environment) {
    text += "variable " + shell_line({name, value}) + "\n";
  }
  if (!target.options.empty()) text += "options " + shell_line({target.options}) + "\n";
  return text;
}

// A word that starts with @ names a file of more options.
bool looks_like_option(std::string_view word) {
  word.remove_prefix(std::min(word.find_first_not_of("\"'\\"), word.size()));
  return word.starts_with('@') || (word.size() > 1 && word[0] == '-' &&
                                   std::isdigit(static_cast<unsigned char>(word[1])) == 0);
}

// Some drivers split options at every blank, even inside quotes.
bool hides_an_option(std::string_view word) {
  for (std::size_t i = 0; i < word.size(); ++i) {
    if (std::isspace(static_cast<unsigned char>(word[i])) == 0) continue;
    const std::string_view rest = word.substr(i + 1);
    if (looks_like_option(rest.substr(0, rest.find(' ')))) return true;
  }
  return false;
}

bool is_harmless_option(const std::string& word) {
  const auto starts_with_any = [&](std::initializer_list<const char*> prefixes) {
    return std::ranges::any_of(prefixes, [&](const char* one) { return word.starts_with(one); });
  };
  if (starts_with_any({"-D", "-U", "-I"})) return true;
  // -Wl, -Wa and -Wp pass on what follows a comma.
  if (word.find_first_of(",/") != std::string::npos) return false;
  static const std::set<std::string> whole{"-w",
                                           "-g",
                                           "-g0",
                                           "-g1",
                                           "-g2",
                                           "-g3",
                                           "-create-library",
                                           "-enable-link-options",
                                           "-ffast-math",
                                           "-fvectorize",
                                           "-fslp-vectorize",
                                           "-funroll-loops",
                                           "-fwrapv"};
  return whole.contains(word) || starts_with_any({"-cl-", "-ze-", "-W", "-O", "-pedantic", "-fno-",
                                                  "-ffp-", "-mcpu=", "-march="});
}

// The parts of the options that need a record. Options such as -Xclang take the next word, so the
// unknown words are trusted only together and in their order.
std::vector<std::string> risky_options(const std::string& options) {
  std::vector<std::string> parts;
  std::vector<std::string> unknown;
  bool is_value = false;
  for (const std::string& word : split_words(options)) {
    if (is_value ? looks_like_option(word) : !is_harmless_option(word)) {
      unknown.push_back(word);
    } else if (hides_an_option(word)) {
      parts.push_back(shell_line({word}));
    }
    is_value = !is_value && (word == "-D" || word == "-U" || word == "-I");
  }
  if (!unknown.empty()) parts.push_back(shell_line(unknown));
  return parts;
}

std::vector<std::string> untrusted_options(const std::string& options) {
  std::vector<std::string> parts = risky_options(options);
  std::erase_if(parts,
                [](const std::string& part) { return has_record("options " + part + "\n"); });
  return parts;
}

bool is_tuning_flag(const std::string& name) {
  static const std::set<std::string> names{
      "assume-defined", "batch",   "depth",       "fail-on", "jobs",  "keep-names", "kernel",
      "memory",         "mutator", "no-coverage", "oracle",  "route", "seed",       "timeout"};
  return names.contains(name);
}

std::string flag_record(const std::string& campaign_id, const std::string& name,
                        const std::vector<std::string>& values) {
  return fmt::format("flag {} {}\n", shell_line({is_action_flag(name) ? campaign_id : "any", name}),
                     shell_line(values));
}

}  // namespace

void trust_target(const Target& target) {
  add_record(target_record(target));
  trust_options(target.options);
}

bool is_trusted_target(const Target& target) { return has_record(target_record(target)); }

void trust_options(const std::string& options) {
  for (const std::string& part : risky_options(options)) add_record("options " + part + "\n");
}

void refuse_untrusted_options(const std::string& options, const std::string& origin) {
  const std::vector<std::string> parts = untrusted_options(options);
  if (parts.empty()) return;
  throw Error(
      "{}: held back the build options {}, which might load or write a file; if you trust them, "
      "give --options={}",
      origin, join(parts, " "), shell_line({options}));
}

bool is_action_flag(const std::string& name) {
  return name == "on-finding" || name == "run-bodies";
}

void trust_flag(const std::string& campaign_id, const std::string& name,
                const std::vector<std::string>& values) {
  if (!is_tuning_flag(name)) add_record(flag_record(campaign_id, name, values));
}

bool is_trusted_flag(const std::string& campaign_id, const std::string& name,
                     const std::vector<std::string>& values) {
  if (values.empty() || is_tuning_flag(name)) return true;
  const auto is_theme = [](const std::string& value) { return value.starts_with("builtin:"); };
  if (name == "seeds" && std::ranges::all_of(values, is_theme)) return true;
  if (name == "options" && values.size() == 1) return untrusted_options(values.front()).empty();
  return has_record(flag_record(campaign_id, name, values));
}

std::string flag_text(const std::string& name, const std::vector<std::string>& values) {
  const std::string flag = name == "d" ? "-D" : name == "i" ? "-I" : "--" + name;
  std::vector<std::string> words;
  for (const std::string& value : values) {
    words.push_back(flag);
    if (!value.empty()) words.push_back(value);
  }
  return shell_line(words);
}

}  // namespace clstress
