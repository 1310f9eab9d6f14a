// The JSON of the value types. Keys are only ever added: scripts and stored campaigns rely on them.
// This header is slow to compile, so only the files that handle JSON include it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

#include "core/launch_plan.hpp"
#include "core/summary.hpp"

namespace clstress {

using Json = nlohmann::json;

constexpr int most_json_depth = 64;

// Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& json, int indent = -1);
// `name` is for the message when the text is not JSON.
Json parse_json(std::string_view text, const std::string& name);
// A message without the library's "[json.exception...]" prefix.
std::string json_error_text(const std::exception& error);

template <Named Enum>
void to_json(Json& json, Enum value) {
  json = name_of(value);
}
template <Named Enum>
void from_json(const Json& json, Enum& value) {
  value = parse_name<Enum>(json.get<std::string>());
}

// A key that is missing or null leaves the value as it is.
template <class T>
void read_key(const Json& json, const char* key, T& value) {
  if (const auto found = json.find(key); found != json.end() && !found->is_null()) {
    value = found->template get<T>();
  }
}
template <class T>
void read_key(const Json& json, const char* key, std::optional<T>& value) {
  if (json.contains(key) && !json[key].is_null()) read_key(json, key, value.emplace());
}

template <class T>
void write_key(Json& json, const char* key, const T& value) {
  json[key] = value;
}
template <class T>
void write_key(Json& json, const char* key, const std::optional<T>& value) {
  if (value) json[key] = *value;
}

// A signature is written twice: as text under `key`, and as an object under `key`_fields, which is
// what is read back.
void write_key(Json& json, const char* key, const Signature& value);
void read_key(const Json& json, const char* key, Signature& value);

// For use in functions whose parameters are `json` and `value`; keys are the members' names.
#define CLSTRESS_WRITE_KEY(member) write_key(json, #member, value.member);
#define CLSTRESS_READ_KEY(member) read_key(json, #member, value.member);
#define CLSTRESS_WRITE_KEYS(...) \
  NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(CLSTRESS_WRITE_KEY, __VA_ARGS__))
#define CLSTRESS_READ_KEYS(...) \
  NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(CLSTRESS_READ_KEY, __VA_ARGS__))

#define CLSTRESS_DECLARE_JSON(Type)            \
  void to_json(Json& json, const Type& value); \
  void from_json(const Json& json, Type& value)  // NOLINT(bugprone-macro-parentheses)
#define CLSTRESS_DEFINE_JSON(Type, ...)                                                    \
  void to_json(Json& json, const Type& value) { CLSTRESS_WRITE_KEYS(__VA_ARGS__) }         \
  void from_json(const Json& json, Type& value) { /* NOLINT(bugprone-macro-parentheses) */ \
    CLSTRESS_READ_KEYS(__VA_ARGS__)                                                        \
  }

CLSTRESS_DECLARE_JSON(Launch);
CLSTRESS_DECLARE_JSON(TestCase);  // The side file: everything but the source.
CLSTRESS_DECLARE_JSON(KernelSignature);
CLSTRESS_DECLARE_JSON(ArgumentPlan);
CLSTRESS_DECLARE_JSON(LaunchPlan);
CLSTRESS_DECLARE_JSON(Dialect);
CLSTRESS_DECLARE_JSON(Target);
CLSTRESS_DECLARE_JSON(Limits);
CLSTRESS_DECLARE_JSON(Outcome);  // Without its samples and sites.
CLSTRESS_DECLARE_JSON(Finding);  // Without the sources of its two cases.
CLSTRESS_DECLARE_JSON(SweepPoint);
CLSTRESS_DECLARE_JSON(Tally);
void to_json(Json& json, const Summary& value);

}  // namespace clstress
