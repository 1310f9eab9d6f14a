// The JSON of cases and launches.
#include "core/json.hpp"

namespace clstress {

void to_json(Json& json, const ArgumentValue& value) {
  json = {{"values", Json::array()}};
  for (const long double number : value.values) {
    if (number != std::trunc(number) || number < -0x1p63L || number >= 0x1p64L) {
      json["values"].push_back(static_cast<double>(number));
    } else if (number < 0) {
      json["values"].push_back(static_cast<std::int64_t>(number));
    } else {
      json["values"].push_back(static_cast<std::uint64_t>(number));
    }
  }
  if (value.bytes != 0) json["bytes"] = value.bytes;
}

// A number, or a list of numbers, is short for {"values": ...}.
void from_json(const Json& json, ArgumentValue& value) {
  const Json numbers = json.is_object() ? json.value("values", Json::array()) : json;
  for (const Json& number : numbers) value.values.push_back(number.get<long double>());
  if (json.contains("bytes") && !json["bytes"].is_number_unsigned()) {
    throw Error("an argument's \"bytes\" must be a whole number above zero");
  }
  CLSTRESS_READ_KEYS(bytes)
}

void to_json(Json& json, const Load& value) {
  CLSTRESS_WRITE_KEYS(queues, out_of_order, builders, release_early)
}

void from_json(const Json& json, Load& value) {
  for (const char* key : {"queues", "builders"}) {
    const Json count = json.value(key, Json(1U));
    if (!count.is_number_unsigned() || count == 0 || count > most_queues_or_builders) {
      throw Error("the load's \"{}\" must be a number from 1 to {}", key, most_queues_or_builders);
    }
  }
  CLSTRESS_READ_KEYS(queues, out_of_order, builders, release_early)
}

void to_json(Json& json, const Launch& value) {
  CLSTRESS_WRITE_KEYS(global, local, arguments, load)
  if (!value.offset.empty()) json["offset"] = value.offset;
}

void from_json(const Json& json, Launch& value) {
  for (const char* key : {"global", "local"}) {
    const Json sizes = json.value(key, Json::array());
    const auto positive = [](const Json& size) { return size.is_number_unsigned() && size != 0; };
    if (!sizes.is_array() || sizes.size() > 3 || !std::ranges::all_of(sizes, positive)) {
      throw Error("the launch's \"{}\" must be a list of up to three sizes, such as [64, 4]", key);
    }
  }
  CLSTRESS_READ_KEYS(global, local, offset, arguments, load)
}

void to_json(Json& json, const MutationStep& value) {
  CLSTRESS_WRITE_KEYS(mutator, seed)
  if (!value.donor.empty()) json["donor"] = value.donor;
}

void from_json(const Json& json, MutationStep& value) { CLSTRESS_READ_KEYS(mutator, seed, donor) }

void to_json(Json& json, const TestCase& value) {
  CLSTRESS_WRITE_KEYS(options, depth)
  if (value.route != Route::source) json["route"] = value.route;
  if (value.launch != Launch{}) json["launch"] = value.launch;
  if (value.assume_defined) json["assume_defined"] = true;
  if (!value.parent.empty()) {
    CLSTRESS_WRITE_KEYS(parent, mutations)
  }
}

void from_json(const Json& json, TestCase& value) {
  CLSTRESS_READ_KEYS(options, depth, route, launch, parent, mutations, assume_defined)
}

CLSTRESS_DEFINE_JSON(ScalarField, offset, bytes, kind)
CLSTRESS_DEFINE_JSON(KernelArgument, name, kind, type, bytes, fields, access, channel)
CLSTRESS_DEFINE_JSON(KernelSignature, name, arguments, required_group)
CLSTRESS_DEFINE_JSON(ArgumentPlan, argument, bytes, pattern)
CLSTRESS_DEFINE_JSON(LaunchPlan, kernel, global, local, offset, arguments, load)

}  // namespace clstress
