// The sentences that all formats share. They are plain text, which each format must escape.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/finding.hpp"
#include "core/growth.hpp"

namespace clstress {

std::string headline(const Finding& finding);  // Its title, naming its target.
std::string expected_text(const Finding& finding);
std::string actual_text(const Finding& finding);
std::string rate_text(const Finding& finding);     // Empty when it was never run again.
std::string novelty_text(const Finding& finding);  // Empty when there was no baseline.
std::string mark_text(const Finding& finding);     // "filed: URL"; empty without a mark.
// Whether the report has data from the user's application; empty if there is none to speak of.
std::string captured_data_text(const Finding& finding);

// "It began as a mutant of the seed atomics/histogram.cl."; empty if that is not known.
std::string origin_text(const Finding& finding);
std::string versions_text(const Finding& finding);  // Since when; empty if no version tells.
std::string known_text(const Finding& finding);     // Empty unless it is in reports/found.
// The target's release, or for lack of one its name: "PoCL 7.1".
std::string release_name(const Target& target);
std::string release_name(const Comparison& other);

// Whether the other target came as far as the failure, and did what is right.
bool passes(const Comparison& other, const Finding& finding);
std::string passes_text(const Finding& finding);  // Names those targets; empty if there is none.
// "builds", "refuses it", "crashes at build".
std::string comparison_text(const Comparison& other, const Finding& finding);

// How the build time grows, and the time predicted for a kernel whose build never finished.
std::string growth_text(const Growth& growth);

// The finding's folder, relative to its campaign's.
std::string folder_of(const Finding& finding);

// Names and values of the driver, the device and the machine, as far as they are known.
std::vector<std::pair<std::string, std::string>> environment_rows(const Finding& finding);

}  // namespace clstress
