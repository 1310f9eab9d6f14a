#include "capture/capture.hpp"

#include <unistd.h>

#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "core/files.hpp"
#include "core/interrupt.hpp"
#include "core/json.hpp"
#include "core/side_file.hpp"
#include "core/units.hpp"
#include "core/words.hpp"
#include "store/trust.hpp"

namespace clstress::cli {
namespace {

using capture::Recording;
using capture::Suspect;

// Outside the folder of cases, or a later command would read the findings' kernels as cases.
std::string findings_folder_for(const fs::path& folder) {
  const fs::path findings = fs::canonical(folder).concat("-findings");
  return folder.is_absolute() ? findings : fs::proximate(findings);
}

void add_variables(const Recording& recording, std::vector<std::string>& words) {
  for (const auto& [name, value] : recording.variables) {
    words.insert(words.end(), {"--env", fmt::format("{}={}", name, value)});
  }
}

std::vector<std::string> triage_words(const Suspect& suspect, const Recording& recording,
                                      const fs::path& folder) {
  std::vector<std::string> words{"clstress", "triage", suspect.file, "-o",
                                 findings_folder_for(folder)};
  if (!suspect.target.empty()) words.insert(words.end(), {"-t", suspect.target});
  if (suspect.depth == Depth::launch) words.insert(words.end(), {"--depth", "launch"});
  add_variables(recording, words);
  return words;
}

std::vector<std::string> launch_triage_words(const Recording& recording, const fs::path& folder) {
  std::vector<std::string> words{"clstress", "triage", capture::launches_folder(folder), "-o",
                                 findings_folder_for(folder)};
  for (const std::string& target : recording.targets) words.insert(words.end(), {"-t", target});
  add_variables(recording, words);
  return words;
}

Json recording_json(const Recording& recording, const fs::path& folder) {
  Json json{{"cases", recording.cases},
            {"without_source", recording.without_source},
            {"launches", recording.launches},
            {"skipped", Json::array()},
            {"suspects", Json::array()}};
  for (const auto& [kernel, why] : recording.skipped) {
    json["skipped"].push_back({{"kernel", kernel}, {"why", why}});
  }
  if (!recording.launches.empty()) json["next"] = launch_triage_words(recording, folder);
  write_key(json, "exit_code", recording.exit_code);
  if (!recording.signal.empty()) json["signal"] = recording.signal;
  for (const Suspect& suspect : recording.suspects) {
    Json row{{"call", suspect.call}, {"in_call", suspect.in_call}, {"seconds", suspect.seconds}};
    if (!suspect.file.empty()) {
      row.update({{"file", suspect.file}, {"next", triage_words(suspect, recording, folder)}});
    }
    json["suspects"].push_back(row);
  }
  return json;
}

std::string suspect_text(const Suspect& suspect, const Recording& recording,
                         const fs::path& folder) {
  std::string text;
  if (!suspect.in_call) {
    text =
        "No build was running, but some drivers compile at launch. The last program launched was";
  } else if (recording.interrupted) {
    text =
        fmt::format("{} had been running for {} on", suspect.call, duration_text(suspect.seconds));
  } else {
    text = fmt::format("A process ended inside {} of", suspect.call);
  }
  if (suspect.file.empty()) return text + " a program that was not recorded.\n";
  return fmt::format("{}\n  {}\nTo confirm, reduce and report it:\n  {}\n", text,
                     paint(Colour::bold, printable(suspect.file.string())),
                     printable(shell_line(triage_words(suspect, recording, folder))));
}

std::string recording_text(const Recording& recording, const fs::path& folder) {
  const std::size_t count = recording.cases.size();
  const std::size_t launches = recording.launches.size();
  std::string text =
      fmt::format("Recorded {} program{} and {} launch{} in {}.\n", count, count == 1 ? "" : "s",
                  launches, launches == 1 ? "" : "es", printable(folder.string()));
  for (const auto& [kernel, why] : recording.skipped) {
    text += printable(fmt::format("No launch of {} was recorded: {}.\n", kernel, why));
  }
  if (recording.without_source != 0) {
    text += fmt::format(
        "Left out, as they came from a binary: {}. If the application caches its "
        "programs, empty that cache.\n",
        recording.without_source);
  }
  if (!recording.signal.empty())
    text += fmt::format("The application died of {}.\n", recording.signal);
  if (recording.exit_code.value_or(0) != 0) {
    text += fmt::format("The application exited with status {}.\n", *recording.exit_code);
  }
  for (const Suspect& suspect : recording.suspects) {
    text += suspect_text(suspect, recording, folder);
  }
  if (launches != 0) {
    text += fmt::format("To learn which kernels are right, miscompiled or undefined:\n  {}\n",
                        printable(shell_line(launch_triage_words(recording, folder))));
  } else if (recording.suspects.empty() && count != 0) {
    text += fmt::format("To try them on every device:\n  {}\n",
                        printable(shell_line({"clstress", "check", folder, "-t", "all"})));
  }
  return text;
}

class CaptureCommand : public Command {
 public:
  CaptureCommand()
      : Command("capture", "Record an application's programs and launches, as cases",
                "clstress capture -o cases -- ./app --its-own-flag") {
    add(required(path_flag("-o,--output", "DIR", "The folder for the cases", folder_)));
    add(number_flag("--launches", "How many launches of each kernel to record (default: 2)",
                    launches_, 1, 1000));
    add({"--max-size", "SIZE",
         "The most that one launch's buffers and images may hold (default and limit: 32M)",
         Flag::Kind::single, [this](const std::string& text) {
           limits_.bytes_each = parse_size(text);
           if (limits_.bytes_each > most_data_bytes)
             throw Error("a case holds at most {}", size_text(most_data_bytes));
         }});
    add(toggle("--json", "Print JSON on stdout; the application's goes to stderr", json_));
    add({"APP", "COMMAND", "The application and its arguments, after --", Flag::Kind::command,
         [this](const std::string& word) { words_.push_back(word); }});
  }

  int run() override {
    if (words_.empty()) throw Error("name the application to run, as in '{}'", example);
    limits_.for_each_kernel = launches_.value_or(limits_.for_each_kernel);
    const Recording recording =
        capture::record(words_, folder_, limits_, json_ ? STDERR_FILENO : STDOUT_FILENO);
    if (!recording.layer_was_loaded) {
      throw_if_interrupted();
      throw Error(
          "{} ended ({}) without loading the layer: it reached no OpenCL driver, or its ICD loader "
          "ignores OPENCL_LAYERS; put a libOpenCL.so.1 that has layers, such as ocl-icd 2.3, in "
          "LD_PRELOAD",
          words_.front(),
          recording.exit_code ? fmt::format("status {}", *recording.exit_code) : recording.signal);
    }
    // The user chose to run the application, so its build options are trusted.
    for (const fs::path& file : recording.cases) {
      if (!fs::exists(side_file_of(file))) continue;
      const TestCase test = read_side_file(side_file_of(file)).test;
      trust_options(test.options);
      trust_options(test.link_options);
    }
    print_line(json_ ? json_text(recording_json(recording, folder_), 2)
                     : recording_text(recording, folder_));
    throw_if_interrupted();
    if (!recording.failure.empty()) throw Error("a program was lost: {}", recording.failure);
    return recording.suspects.empty() ? behaved : found;
  }

 private:
  fs::path folder_;
  std::optional<std::uint64_t> launches_;
  capture::LaunchLimits limits_;
  bool json_ = false;
  std::vector<std::string> words_;
};

}  // namespace

std::unique_ptr<Command> capture_command() { return std::make_unique<CaptureCommand>(); }

}  // namespace clstress::cli
