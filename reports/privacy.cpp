#include "reports/privacy.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "reports/scrub.hpp"

namespace clstress {
namespace {

// The texts of a finding, by their use.
struct Texts {
  std::vector<std::string*> shown;
  std::vector<std::string*> executed;  // By repro.c or by the commands of a report.
};

Texts texts_of(Target& target) {
  Texts texts{{&target.name, &target.platform, &target.device, &target.version,
               &target.driver_version, &target.platform_version},
              {&target.library, &target.options}};
  for (std::string& word : target.command) texts.executed.push_back(&word);
  for (std::string& word : target.wrapper) texts.executed.push_back(&word);
  for (auto& [name, value] : target.environment) texts.executed.push_back(&value);
  return texts;
}

Texts texts_of(Finding& finding) {
  Texts texts = texts_of(finding.target);
  const auto show = [&](std::initializer_list<std::string*> more) {
    texts.shown.insert(texts.shown.end(), more);
  };
  Outcome& outcome = finding.outcome;
  show({&finding.title, &finding.signature.message, &finding.diagnostic, &finding.machine.kernel,
        &outcome.log, &outcome.output, &outcome.message, &outcome.hint, &outcome.not_compared,
        &outcome.signature.message});
  for (Frame& frame : outcome.frames) show({&frame.module, &frame.function, &frame.file});
  for (Function& function : finding.signature.frames) show({&function.name});
  for (Comparison& other : finding.other_targets) {
    show({&other.target, &other.version, &other.release, &other.message, &other.signature.message});
  }
  for (std::string& option : finding.avoiding_options) show({&option});
  if (outcome.mismatch) {
    for (std::string& witness : outcome.mismatch->witnesses) show({&witness});
  }
  if (finding.workaround) {
    show({&finding.workaround->description});
    texts.executed.push_back(&finding.workaround->options);
  }
  texts.executed.insert(texts.executed.end(), {&finding.repro.options, &finding.repro.link_options,
                                               &finding.culprit.command});
  show({&finding.culprit.name, &finding.culprit.evidence, &finding.first_bad, &finding.last_good,
        &finding.original.origin, &finding.repro.origin});
  for (TestCase& earlier : finding.prelude) texts.executed.push_back(&earlier.options);
  return texts;
}

// Maintainers need the settings of a driver to see its bug. Any other variable may hold a secret.
bool is_public(const std::string& name, const std::string& value) {
  constexpr std::array private_words{"auth",  "credential", "host",   "key",    "licen", "pass",
                                     "proxy", "remote",     "secret", "server", "token", "://"};
  constexpr std::array driver_prefixes{
      "ACO_",     "AMD_",     "ASAN_",    "CL_",    "CLOVER_", "CLVK_",     "CUDA_",   "GALLIUM_",
      "GALLIVM_", "GPU_",     "HSA_",     "IGC_",   "INTEL_",  "LD_",       "LLVM_",   "LP_",
      "MALLOC_",  "MESA_",    "NEO_",     "NIR_",   "OCL_",    "OCLGRIND_", "OPENCL_", "POCL_",
      "R600_",    "ROCR_",    "RUSTICL_", "UBSAN_", "AGX_",    "AMDGPU_",   "FD_",     "IR3_",
      "NAK_",     "NOUVEAU_", "RADV_",    "VK_",    "ZINK_"};
  const std::string setting = lower_case(name + "=" + value);
  const auto is_in = [&](const char* word) {
    return contains(value.starts_with('/') ? lower_case(name) : setting, word);
  };
  if (value.empty()) return true;
  if (std::ranges::any_of(private_words, is_in)) return false;
  const bool is_switch = value.size() == 1 || value == "true" || value == "false";
  const bool is_build_option = value.starts_with("-D") || value.starts_with("-cl-");
  return is_switch || is_build_option || name == "PATH" ||
         std::ranges::any_of(driver_prefixes,
                             [&](const char* prefix) { return name.starts_with(prefix); });
}

// Moves the NAME=VALUE arguments of `env` into the environment.
void hoist_variables(std::vector<std::string>& words, Target& target) {
  auto word = std::ranges::find_if(
      words, [](const std::string& each) { return each == "env" || each.ends_with("/env"); });
  if (word == words.end()) return;
  for (++word; word != words.end() && (word->starts_with('-') || contains(*word, "="));) {
    const std::size_t equals = word->find('=');
    if (word->starts_with('-') || is_public(word->substr(0, equals), word->substr(equals + 1))) {
      ++word;
    } else {
      target.environment[word->substr(0, equals)] = word->substr(equals + 1);
      word = words.erase(word);
    }
  }
}

// Returns the values that are long enough not to occur in a log by chance.
std::vector<std::string> withhold_variables(Target& target) {
  constexpr std::size_t shortest_secret = 6;
  hoist_variables(target.wrapper, target);
  hoist_variables(target.command, target);
  std::vector<std::string> secrets;
  for (auto& [name, value] : target.environment) {
    if (is_public(name, value)) continue;
    if (value.size() >= shortest_secret) secrets.push_back(value);
    value = withheld_value;
  }
  return secrets;
}

void withhold(const std::vector<std::string>& secrets, const Texts& texts) {
  for (const std::string& secret : secrets) {
    for (std::string* text : texts.shown) *text = replace_all(*text, secret, withheld_value);
  }
}

void scrub(const Texts& texts, const Identity& identity, std::string_view vocabulary = "") {
  for (std::string* text : texts.shown) *text = scrubbed(*text, identity, vocabulary);
  for (std::string* text : texts.executed) *text = with_placeholders(*text, identity);
}

// If another machine made the finding, removes the names of that machine.
void scrub_origin(const Texts& texts, const Machine& machine, const Identity& local,
                  std::string_view vocabulary = "") {
  if (machine.name_hashes.empty() || machine.name_hashes == hashes_of(local)) return;
  Identity origin;
  for (const auto* list : {&texts.shown, &texts.executed}) {
    for (const std::string* text : *list) find_identity(*text, machine.name_hashes, origin);
  }
  scrub(texts, origin, vocabulary);
}

// Buffers keep their sizes.
void erase_data(TestCase& test) {
  for (auto& [name, argument] : test.launch.arguments) {
    if (argument.bytes == 0 && !argument.image) argument.bytes = argument.data.size();
    argument.values.clear();
    argument.data.clear();
    argument.expect.clear();
  }
}

// What a launch computes or prints from the user's data is the user's too.
void erase_results(Finding& finding) {
  Outcome& outcome = finding.outcome;
  if (outcome.stage >= Stage::launch) outcome.output.clear();
  if (!outcome.mismatch) return;
  outcome.mismatch.reset();
  outcome.message.clear();
  for (Comparison& other : finding.other_targets) other.message.clear();
}

bool is_captured(const Finding& finding) {
  return finding.original.captured || finding.repro.captured;
}

}  // namespace

bool is_data_withheld(const Finding& finding) {
  return is_captured(finding) && !finding.reduced && !finding.repro.launch.arguments.empty();
}

bool shows_captured_data(const Finding& finding) {
  return is_captured(finding) && finding.reduced && finding.outcome.stage >= Stage::args &&
         std::ranges::any_of(finding.repro.launch.arguments, [](const auto& argument) {
           return !argument.second.data.empty() || !argument.second.values.empty();
         });
}

Finding without_secrets(Finding finding) {
  if (is_captured(finding)) {
    erase_data(finding.original);
    for (TestCase& earlier : finding.prelude) erase_data(earlier);
    if (!shows_captured_data(finding)) erase_data(finding.repro);
    if (is_data_withheld(finding)) erase_results(finding);
  }
  const std::vector<std::string> secrets = withhold_variables(finding.target);
  withhold(secrets, texts_of(finding));
  return finding;
}

Finding anonymous(Finding finding) {
  finding = without_secrets(std::move(finding));
  const Identity local = local_identity();
  scrub_origin(texts_of(finding), finding.machine, local, finding.repro.source);
  scrub(texts_of(finding), local, finding.repro.source);
  return finding;
}

Summary anonymous(Summary summary) {
  Texts texts;
  std::vector<std::string> secrets;
  for (TargetSummary& row : summary.targets) {
    std::ranges::copy(withhold_variables(row.target), std::back_inserter(secrets));
    std::ranges::copy(texts_of(row.target).shown, std::back_inserter(texts.shown));
  }
  for (SweepPoint& point : summary.sweep) {
    texts.shown.insert(texts.shown.end(),
                       {&point.target, &point.file, &point.message, &point.signature.message});
  }
  withhold(secrets, texts);
  const Identity local = local_identity();
  for (Finding& finding : summary.findings) {
    scrub_origin(texts, finding.machine, local);
    finding = anonymous(std::move(finding));
  }
  scrub(texts, local);
  return summary;
}

}  // namespace clstress
