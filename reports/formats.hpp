// The writer of each format. They take anonymous findings and summaries.
#pragma once

#include <cstddef>
#include <string>

#include "core/summary.hpp"

namespace clstress {

// With its logs, a report that shows this much of a kernel stays within GitHub's 65,536 characters.
constexpr std::size_t most_kernel_bytes = 24 << 10;

// Shows `kernel_bytes` of the kernel, and a quarter of that of each log.
std::string finding_markdown(const Finding& finding, std::size_t kernel_bytes = most_kernel_bytes,
                             std::size_t heading_level = 1);
std::string finding_c(const Finding& finding);

std::string campaign_markdown(const Summary& summary);
std::string campaign_page(const Summary& summary);
std::string campaign_sarif(const Summary& summary);
std::string campaign_junit(const Summary& summary);
// This one keeps what identifies the machine: scripts need the real paths.
std::string campaign_json(const Summary& summary);

}  // namespace clstress
