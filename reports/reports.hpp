// Findings as text, for people and for tools. Every format escapes the bytes of kernels and logs,
// and withholds the values of private variables. Only JSON keeps user names, host names and paths.
#pragma once

#include <array>
#include <string>

#include "core/summary.hpp"

namespace clstress {

enum class ReportFormat { html, markdown, json, sarif, junit };
constexpr auto names_of(ReportFormat /*tag*/) {
  return std::array{"html", "markdown", "json", "sarif", "junit"};
}

std::string campaign_report(const Summary& summary, ReportFormat format);

// report.md, ready to paste into a bug tracker.
std::string finding_report(const Finding& finding);

// repro.c, which shows the failure without clstress.
std::string finding_program(const Finding& finding);

Machine describe_machine();

}  // namespace clstress
