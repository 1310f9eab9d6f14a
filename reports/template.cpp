#include "reports/template.hpp"

#include <kainjow/mustache.hpp>

#include "core/embedded.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace clstress {
namespace embedded {
std::span<const EmbeddedFile> templates();
}

namespace {

namespace mustache = kainjow::mustache;

mustache::data mustache_data(const Fields& fields) {
  mustache::data object;
  for (const auto& [name, text] : fields.texts) {
    object.set(name, text.empty() ? mustache::data(false) : mustache::data(text));
  }
  for (const auto& [name, flag] : fields.flags) object.set(name, flag);
  for (const auto& [name, items] : fields.lists) {
    mustache::data list(mustache::data::type::list);
    for (const Fields& item : items) list.push_back(mustache_data(item));
    object.set(name, list);
  }
  return object;
}

// Mustache's specification says that a line with only a section tag produces no output. The library
// keeps some of these lines and drops some blank ones, so both kinds are rewritten beforehand.
std::string without_tag_lines(std::string_view text) {
  std::string joined;
  for (const std::string_view line : split(text, '\n')) {
    const bool is_tag =
        (line.starts_with("{{#") || line.starts_with("{{^") || line.starts_with("{{/")) &&
        line.find("}}") + 2 == line.size();
    joined.append(line).append(is_tag ? "" : line.empty() ? "{{line_break}}" : "\n");
  }
  return joined;
}

// Parsing costs far more than filling in, and a page fills in one template for every finding.
mustache::mustache& parsed_template(std::string_view name) {
  thread_local std::map<std::string, mustache::mustache, std::less<>> parsed;
  if (const auto found = parsed.find(name); found != parsed.end()) return found->second;
  mustache::mustache fresh{without_tag_lines(template_text(name))};
  if (!fresh.is_valid()) throw Error("the template {} is broken: {}", name, fresh.error_message());
  if (!name.ends_with(".xml"))
    fresh.set_custom_escape([](const std::string& text) { return text; });
  return parsed.emplace(name, std::move(fresh)).first->second;
}

}  // namespace

std::string render_template(std::string_view name, const Fields& fields) {
  mustache::data data = mustache_data(fields);
  data.set("line_break", "\n");
  return parsed_template(name).render(data);
}

std::string_view template_text(std::string_view name) {
  for (const EmbeddedFile& file : embedded::templates()) {
    if (file.name == name) return file.bytes;
  }
  throw Error("the template {} is not built in; rebuild clstress", name);
}

std::vector<Fields> item_list(const std::vector<std::string>& items) {
  std::vector<Fields> list;
  for (const std::string& item : items) list.push_back({.texts = {{"item", item}}});
  return list;
}

}  // namespace clstress
