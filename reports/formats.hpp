// One writer for each format. Their input must have been through anonymous().
#pragma once

#include <cstddef>
#include <string>

#include "core/summary.hpp"

namespace clstress {

// With its logs, a report that shows this much of a kernel stays within GitHub's 65,536 characters.
constexpr std::size_t shown_kernel_bytes = 24 << 10;

// Shows `kernel_bytes` of the kernel, and a quarter of that of each log.
std::string finding_markdown(const Finding& finding, std::size_t kernel_bytes = shown_kernel_bytes,
                             std::size_t heading_level = 1);
std::string finding_c(const Finding& finding);

std::string campaign_markdown(const Summary& summary);
std::string campaign_page(const Summary& summary);
std::string campaign_sarif(const Summary& summary);
std::string campaign_junit(const Summary& summary);

}  // namespace clstress
