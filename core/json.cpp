#include "core/json.hpp"

namespace clstress {

std::string json_text(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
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

// Cases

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
}

void from_json(const Json& json, Launch& value) {
  for (const char* key : {"global", "local"}) {
    const Json sizes = json.value(key, Json::array());
    const auto positive = [](const Json& size) { return size.is_number_unsigned() && size != 0; };
    if (!sizes.is_array() || sizes.size() > 3 || !std::ranges::all_of(sizes, positive)) {
      throw Error("the launch's \"{}\" must be a list of up to three sizes, such as [64, 4]", key);
    }
  }
  CLSTRESS_READ_KEYS(global, local, arguments, load)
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
CLSTRESS_DEFINE_JSON(LaunchPlan, kernel, global, local, arguments, load)

// Targets and outcomes

CLSTRESS_DEFINE_JSON(Dialect, versions, extensions, address_bits)
CLSTRESS_DEFINE_JSON(Target, name, platform, device, version, driver_version, platform_version,
                     kind, dialect, back_end_depth, build_id, library, platform_index, device_index,
                     command, environment, wrapper)
CLSTRESS_DEFINE_JSON(Limits, timeout, memory)

void to_json(Json& json, const Frame& value) {
  CLSTRESS_WRITE_KEYS(module, offset, function_offset, function)
  if (!value.file.empty()) {
    CLSTRESS_WRITE_KEYS(file, line)
  }
}

void from_json(const Json& json, Frame& value) {
  CLSTRESS_READ_KEYS(module, offset, function_offset, function, file, line)
}

CLSTRESS_DEFINE_JSON(Mismatch, kernel, buffer, offset, bytes, expected, actual, witnesses, assumed,
                     argument, working_order)
CLSTRESS_DEFINE_JSON(GrowthPoint, size, seconds, memory, finished)
CLSTRESS_DEFINE_JSON(Growth, construct, points, full_size, exponential, floor, scale, rate, law)

void to_json(Json& json, const Outcome& value) {
  CLSTRESS_WRITE_KEYS(verdict, reason, stage, seconds, cpu_seconds, peak_memory, log, output,
                      exit_code, blame, kind, mismatch, growth)
  const auto write_if_any = [&json](const char* key, const auto& member) {
    if (!member.empty()) json[key] = member;
  };
  write_if_any("message", value.message);
  write_if_any("kernel", value.kernel);
  write_if_any("signal", value.signal);
  write_if_any("frames", value.frames);
  write_if_any("signature", value.signature);
  write_if_any("hint", value.hint);
  if (value.stack_overflow) json["stack_overflow"] = true;
}

void from_json(const Json& json, Outcome& value) {
  CLSTRESS_READ_KEYS(verdict, reason, stage, seconds, cpu_seconds, peak_memory, log, output,
                     exit_code, blame, kind, message, kernel, signal, frames, signature, hint,
                     stack_overflow, mismatch, growth)
}

// Findings and campaigns

CLSTRESS_DEFINE_JSON(Workaround, description, source, options)
CLSTRESS_DEFINE_JSON(Comparison, target, version, verdict, stage, message, signature)
CLSTRESS_DEFINE_JSON(Machine, os, kernel, cpu, gpus)
#define CLSTRESS_FINDING_KEYS                                                                    \
  id, aliases, kind, depth, limits, signature, title, hits, members, found_at, reduced, kernels, \
      outcome, valid, diagnostic, failed, runs, needs_warm_worker, explained, other_targets,     \
      avoiding_options, workaround, related, mark, url, novelty, machine, dir, onset

void to_json(Json& json, const Finding& value) {
  CLSTRESS_WRITE_KEYS(CLSTRESS_FINDING_KEYS)
  json["target"] = value.target.name;
  json["target_details"] = value.target;
  json["stage"] = value.outcome.stage;
  json["options"] = value.repro.options;
  json["repro"] = value.dir.empty() ? "" : value.dir + "/repro.cl";
  json["repro_case"] = value.repro;
  json["original_case"] = value.original;
}

void from_json(const Json& json, Finding& value) {
  CLSTRESS_READ_KEYS(CLSTRESS_FINDING_KEYS)
  read_key(json, "target_details", value.target);
  read_key(json, "repro_case", value.repro);
  read_key(json, "original_case", value.original);
}

CLSTRESS_DEFINE_JSON(SweepPoint, target, file, began, axis, value, label, runs, failed, cause,
                     message, signature, narrowed)
CLSTRESS_DEFINE_JSON(MutatorYield, cases, kept, failures, findings, sites, seconds)
CLSTRESS_DEFINE_JSON(TimelinePoint, seconds, runs, coverage, findings)

void to_json(Json& json, const Tally& value) {
  CLSTRESS_WRITE_KEYS(time, mutators)
  json["runs"] = value.runs();
  for (std::size_t i = 0; i < value.verdicts.size(); ++i) {
    json["verdicts"][names_of(Verdict{}).at(i)] = value.verdicts.at(i);
  }
}

void from_json(const Json& json, Tally& value) {
  CLSTRESS_READ_KEYS(time, mutators)
  for (std::size_t i = 0; i < value.verdicts.size(); ++i) {
    read_key(json.at("verdicts"), names_of(Verdict{}).at(i), value.verdicts.at(i));
  }
}

void to_json(Json& json, const TargetSummary& value) {
  json = value.tally;
  json.erase("mutators");
  json["name"] = value.target.name;
  json["device"] = value.target.device;
  json["version"] = value.target.version;
  CLSTRESS_WRITE_KEYS(depth, corpus, coverage)
}

void to_json(Json& json, const Summary& value) {
  json = value.tally;
  CLSTRESS_WRITE_KEYS(running, seconds, corpus, coverage, targets, timeline, findings, sweep)
}

}  // namespace clstress
