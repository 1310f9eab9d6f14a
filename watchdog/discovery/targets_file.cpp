#include "watchdog/discovery/targets_file.hpp"

#include <algorithm>
#include <set>

#include "core/control_characters.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "core/json.hpp"
#include "core/text.hpp"
#include "core/words.hpp"

namespace clstress {
namespace {

constexpr int targets_format = 1;
constexpr std::uint64_t most_targets_file_bytes = 1 << 20;
constexpr std::size_t most_file_targets = 256;
constexpr std::size_t most_name_bytes = 100;

// A parsed object has lost the order of its keys, and all but the last of any that repeat.
std::vector<std::string> target_names_in_order(const std::string& text) {
  constexpr int depth_of_names = 2;
  std::vector<std::string> names;
  std::vector<std::set<std::string>> open_objects;
  std::ignore = Json::parse(text, [&](int depth, Json::parse_event_t event, Json& parsed) {
    if (event == Json::parse_event_t::object_start) open_objects.emplace_back();
    if (event == Json::parse_event_t::object_end) open_objects.pop_back();
    if (event != Json::parse_event_t::key) return true;
    const auto key = parsed.get<std::string>();
    if (depth == depth_of_names) names.push_back(key);
    if (!open_objects.back().insert(depth == depth_of_names ? lower_case(key) : key).second) {
      throw Error("{} is there twice; rename or remove one", json_text(parsed));
    }
    return true;
  });
  return names;
}

void refuse_unknown_keys(const Json& object, const std::vector<std::string>& known) {
  for (const auto& item : object.items()) {
    if (std::ranges::count(known, item.key()) != 0) continue;
    throw Error("unknown key {}; {}", json_text(item.key()), suggestion_for(item.key(), known));
  }
}

std::string text_in(const Json& value, const std::string& key) {
  if (!value.is_string()) throw Error("{} must be a string, in quotes", json_text(key));
  auto text = value.get<std::string>();
  if (text.find('\0') != std::string::npos) throw Error("{} holds a NUL", json_text(key));
  return text;
}

std::vector<std::string> words_in(const Json& value, const std::string& key) {
  if (!value.is_array()) return split_words(text_in(value, key));
  std::vector<std::string> words;
  for (const Json& word : value) words.push_back(text_in(word, key));
  return words;
}

std::map<std::string, std::string> variables_in(const Json& object) {
  if (!object.is_object()) throw Error(R"("env" must be an object, such as {{"NAME": "value"}})");
  std::map<std::string, std::string> variables;
  for (const auto& item : object.items()) {
    if (item.key().empty() || item.key().find_first_of({'=', '\0'}) != std::string::npos) {
      throw Error("{} cannot be a variable's name", json_text(item.key()));
    }
    variables[item.key()] =
        item.value().is_number() ? item.value().dump() : text_in(item.value(), item.key());
  }
  return variables;
}

TargetEntry entry_from(const std::string& name, const Json& json) {
  if (trim(name) != name || name.empty() || name.size() > most_name_bytes ||
      lower_case(name) == "all" || name.find_first_of("/*\n\t") != std::string::npos ||
      without_control_characters(name) != name) {
    throw Error("a name is one line of 1 to {} bytes, with no / or *, and is not \"all\"",
                most_name_bytes);
  }
  if (!json.is_object()) throw Error(R"(it must be an object, such as {{"driver": "pocl"}})");
  refuse_unknown_keys(json, {"driver", "compiler", "command", "device", "env", "wrapper", "options",
                             "compile_only"});
  TargetEntry entry{.name = name};
  for (const auto& item : json.items()) {
    const std::string& key = item.key();
    const Json& value = item.value();
    if (value.is_null()) continue;
    if (key == "driver") entry.driver = text_in(value, key);
    if (key == "compiler") entry.compiler = text_in(value, key);
    if (key == "command") entry.command = words_in(value, key);
    if (key == "device") entry.device = text_in(value, key);
    if (key == "env") entry.environment = variables_in(value);
    if (key == "wrapper") entry.wrapper = words_in(value, key);
    if (key == "options") entry.options = trim(text_in(value, key));
    if (key == "compile_only") {
      if (!value.is_boolean()) throw Error(R"("compile_only" must be true or false)");
      entry.compile_only = value.get<bool>();
    }
  }
  const std::array given{!entry.driver.empty(), !entry.compiler.empty(), !entry.command.empty()};
  if (std::ranges::count(given, true) != 1) {
    throw Error(R"(it needs exactly one of "driver", "compiler" and "command")");
  }
  if (!entry.command.empty() && !entry.device.empty()) {
    throw Error(R"(a "command" takes no "device"; name the device in the command)");
  }
  return entry;
}

std::vector<TargetEntry> entries_from(const Json& json, const std::string& text) {
  if (json.is_object() && json.contains("format")) {
    if (!json["format"].is_number_integer()) throw Error(R"("format" must be a number)");
    if (json["format"] > targets_format) throw Error("it is for a newer clstress; upgrade");
  }
  if (!json.contains("targets") || !json["targets"].is_object() || json["targets"].empty()) {
    throw Error(
        R"(it must hold targets by name, as in {{"targets": {{"mine": {{"driver": "pocl"}}}}}})");
  }
  refuse_unknown_keys(json, {"format", "targets"});
  if (json["targets"].size() > most_file_targets) {
    throw Error("it has more than {} targets; split it", most_file_targets);
  }
  std::vector<TargetEntry> entries;
  for (const std::string& name : target_names_in_order(text)) {
    try {
      entries.push_back(entry_from(name, json["targets"][name]));
    } catch (const Error& error) {
      throw Error("the target {:.120}: {}", json_text(name), error.what());
    }
  }
  return entries;
}

}  // namespace

std::vector<TargetEntry> read_targets_file(const fs::path& file) {
  const std::string text = read_file(file, most_targets_file_bytes);
  const Json json = parse_json(text, file.string());
  try {
    std::vector<TargetEntry> entries = entries_from(json, text);
    const bool is_piped = !fs::is_regular_file(file);
    for (TargetEntry& entry : entries) {
      entry.folder = is_piped ? fs::current_path() : resolved_path(file).parent_path();
    }
    return entries;
  } catch (const Error& error) {
    throw Error("{}: {}", file.string(), error.what());
  }
}

}  // namespace clstress
