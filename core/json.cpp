#include "core/json.hpp"

#include "core/control_characters.hpp"

namespace clstress {

std::string json_text(const Json& json, int indent) {
  return with_all_controls_escaped(json.dump(indent, ' ', false, Json::error_handler_t::replace));
}

Json parse_json(std::string_view text, const std::string& name) {
  try {
    return Json::parse(text, [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
      if (depth > most_json_depth) throw Error("it nests deeper than {} levels", most_json_depth);
      return true;
    });
  } catch (const std::exception& error) {
    throw Error("{} is not JSON in UTF-8: {}", name, json_error_text(error));
  }
}

std::string json_error_text(const std::exception& error) {
  const std::string text = error.what();
  return text.starts_with("[json.") ? text.substr(text.find("] ") + 2) : text;
}

}  // namespace clstress
