// The JSON of outcomes, findings and summaries.
#include "core/json.hpp"
#include "core/spirv.hpp"

namespace clstress {

CLSTRESS_DEFINE_JSON(Limits, timeout, memory)
CLSTRESS_DEFINE_JSON(Function, name, offset)
CLSTRESS_DEFINE_JSON(Signature, stage, failure, ending, message, frames, constructs)

void write_key(Json& json, const char* key, const Signature& value) {
  json[key] = signature_text(value);
  if (!value.empty()) json[key + std::string("_fields")] = value;
}

void read_key(const Json& json, const char* key, Signature& value) {
  const auto fields = json.find(key + std::string("_fields"));
  value = fields != json.end() ? fields->get<Signature>() : migrate_signature(json.value(key, ""));
}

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
                     argument, working_order, is_float, expected_high, nan_is_right, is_inaccuracy,
                     line, expected_output, actual_output)
CLSTRESS_DEFINE_JSON(GrowthPoint, size, seconds, memory, finished)
CLSTRESS_DEFINE_JSON(Growth, construct, points, full_size, exponential, floor, scale, rate, law)

void to_json(Json& json, const Outcome& value) {
  CLSTRESS_WRITE_KEYS(verdict, reason, stage, seconds, cpu_seconds, peak_memory, log, output,
                      exit_code, blame, kind, mismatch, growth, compared)
  const auto write_if_any = [&json](const char* key, const auto& member) {
    if (!member.empty()) json[key] = member;
  };
  write_if_any("message", value.message);
  write_if_any("kernel", value.kernel);
  write_if_any("signal", value.signal);
  write_if_any("frames", value.frames);
  if (!value.signature.empty()) write_key(json, "signature", value.signature);
  write_if_any("hint", value.hint);
  write_if_any("not_compared", value.not_compared);
  if (value.stack_overflow) json["stack_overflow"] = true;
  if (value.in_kernel) json["in_kernel"] = true;
  if (value.killed_from_outside) json["killed_from_outside"] = true;
}

void from_json(const Json& json, Outcome& value) {
  CLSTRESS_READ_KEYS(verdict, reason, stage, seconds, cpu_seconds, peak_memory, log, output,
                     exit_code, blame, kind, message, kernel, signal, frames, signature, hint,
                     stack_overflow, in_kernel, killed_from_outside, mismatch, growth, compared,
                     not_compared)
}

// Findings and campaigns

CLSTRESS_DEFINE_JSON(Culprit, name, evidence, ir, ir_file, command)
CLSTRESS_DEFINE_JSON(Workaround, description, source, options)
CLSTRESS_DEFINE_JSON(Comparison, target, version, verdict, stage, message, signature, release,
                     compared)
CLSTRESS_DEFINE_JSON(Machine, os, kernel, cpu, gpus, name_hashes)
#define CLSTRESS_FINDING_KEYS                                                                    \
  id, aliases, kind, depth, limits, signature, title, hits, members, found_at, reduced, kernels, \
      outcome, valid, diagnostic, failed, runs, needs_warm_worker, explained, other_targets,     \
      avoiding_options, workaround, related, mark, url, novelty, machine, dir, onset, diagnosed, \
      constructs, first_bad, last_good, known_as, cause

void to_json(Json& json, const Finding& value) {
  CLSTRESS_WRITE_KEYS(CLSTRESS_FINDING_KEYS)
  json["target"] = value.target.name;
  json["target_details"] = value.target;
  json["stage"] = value.outcome.stage;
  json["options"] = value.repro.options;
  json["repro"] = value.dir.empty()
                      ? ""
                      : value.dir + (is_spirv(value.repro.source) ? "/repro.spv" : "/repro.cl");
  json["repro_case"] = value.repro;
  json["original_case"] = value.original;
  json["culprit"] = value.culprit.name;
  json["culprit_details"] = value.culprit;
}

void from_json(const Json& json, Finding& value) {
  CLSTRESS_READ_KEYS(CLSTRESS_FINDING_KEYS)
  read_key(json, "target_details", value.target);
  read_key(json, "repro_case", value.repro);
  read_key(json, "original_case", value.original);
  read_key(json, "culprit_details", value.culprit);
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
