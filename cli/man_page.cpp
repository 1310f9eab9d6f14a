#include "cli/command_docs.hpp"
#include "core/installation.hpp"
#include "core/text.hpp"

namespace clstress::cli {
namespace {

// Escapes text for roff, so that its hyphens and quotes can be pasted into a shell.
std::string roff(std::string_view text) {
  return "\\&" + replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
}

std::string entry(std::string_view term, std::string_view value, std::string_view meaning) {
  return fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(term), roff(value), roff(meaning));
}

std::string command_section(const Command& command) {
  std::string usage = "clstress " + command.name + " [OPTIONS]";
  std::string entries;
  for (const Flag& flag : command.flags) {
    const bool positional = !flag.names.starts_with('-');
    if (flag.kind == Flag::Kind::command) usage += " --";
    if (positional) usage += " " + flag.names + (flag.kind == Flag::Kind::single ? "" : "...");
    if (!positional && flag.required) {
      usage += fmt::format(" {} {}", split(flag.names, ',').front(), flag.value_name);
    }
    entries +=
        entry(replace_all(flag.names, ",", ", "), positional ? "" : flag.value_name, flag.help);
  }
  return fmt::format(".SS {}\n{}.\n{}.PP\nExample:\n.RS\n.EX\n{}\n.EE\n.RE\n", roff(usage),
                     roff(command.summary), entries, roff(command.example));
}

}  // namespace

std::string man_page(CommandTable commands) {
  std::string page = fmt::format(R"(.TH CLSTRESS 1 "" "clstress {}" "User Commands"
.SH NAME
clstress \- find, shrink and report bugs in OpenCL compilers
.SH SYNOPSIS
.B clstress
.I COMMAND
.RI [ OPTIONS ]
.SH DESCRIPTION
A \fItarget\fR is an OpenCL device or an offline compiler.
A \fIcase\fR is NAME.cl, with its build options in an optional NAME.case.json beside it.
Results go to standard output, and progress to standard error.
Durations are written as 90, 0.5, 30s, 10m or 8h, and sizes as 512M or 4G.
)",
                                 clstress_version());
  page += entry("--version", "", "Print the version");
  page += entry("--completion", "SHELL", "Print the completion script for bash, zsh or fish");
  page += entry("--man-page", "", "Print this page");
  page += ".SH COMMANDS\n";
  for (const auto& command : commands) page += command_section(*command);
  page += ".SH EXIT STATUS\n";
  page += entry("0", "", "The compiler behaved. A clean compile error counts as that");
  page += entry("1", "", "There is a finding, or a check of the doctor failed");
  page += entry("2", "", "clstress could not do its job; the message names the cause");
  page += entry("125", "", "From replay: a finding could not be run, or fails in another way");
  page += ".SH ENVIRONMENT\n";
  page += entry("OCL_ICD_VENDORS, OCL_ICD_FILENAMES", "", "Which drivers are seen");
  page += entry("TMPDIR", "", "Where workers keep their files");
  page +=
      entry("XDG_CACHE_HOME", "", "Holds Mesa's compiled library of built-ins, and never a case");
  page +=
      entry("XDG_STATE_HOME", "", "Holds the record of the commands and drivers you have named");
  page += entry("NO_COLOR", "", "Turns colour off");
  return page;
}

}  // namespace clstress::cli
