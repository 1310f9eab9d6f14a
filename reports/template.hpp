// Fills in the Mustache templates of reports/templates, which are built into the program.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace clstress {

// As a section's condition, an empty text or list is false.
struct Fields {
  std::map<std::string, std::string> texts;
  std::map<std::string, bool> flags;
  std::map<std::string, std::vector<Fields>> lists;
};

// Texts are escaped in an .xml template. For any other, the caller has made them safe.
std::string render_template(std::string_view name, const Fields& fields);

std::string_view template_text(std::string_view name);

// A list for a section that shows each of these as {{item}}.
std::vector<Fields> item_list(const std::vector<std::string>& items);

}  // namespace clstress
