#include "store/stored_options.hpp"

#include <fstream>
#include <set>

#include "core/json.hpp"
#include "core/text.hpp"
#include "store/trust.hpp"

namespace clstress {
namespace {

// Cases are stored inside several kinds of record, always with these keys.
void check_options_in(std::string_view text, const fs::path& file, std::set<std::string>& checked) {
  if (!contains(text, "options\"") && !contains(text, "\\u")) return;
  bool follows_key = false;
  const auto visit = [&](int /*depth*/, Json::parse_event_t event, Json& parsed) {
    if (follows_key && parsed.is_string() && checked.insert(parsed.get<std::string>()).second) {
      refuse_untrusted_options(parsed.get<std::string>(), file.string());
    }
    follows_key =
        event == Json::parse_event_t::key && (parsed == "options" || parsed == "link_options");
    return true;
  };
  // Damage is reported by whatever reads the file for its content.
  std::ignore = Json::parse(text, visit, /*allow_exceptions=*/false);
}

}  // namespace

void refuse_untrusted_options(const Campaign& campaign) {
  std::set<std::string> checked;
  for (const fs::path& folder : campaign.data_folders()) {
    for (const fs::path& file : files_under(folder)) {
      if (file.extension() == ".jsonl") {
        std::ifstream log(file);
        for (std::string line; std::getline(log, line);) check_options_in(line, file, checked);
      } else if (file.extension() == ".json") {
        // A running command may have removed it since it was listed.
        std::string text;
        std::getline(std::ifstream(file), text, '\0');
        check_options_in(text, file, checked);
      }
    }
  }
}

}  // namespace clstress
