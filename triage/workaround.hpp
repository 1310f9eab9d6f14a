// Searches for one edit of a reproducer that gives valid code and avoids the failure.
#pragma once

#include <optional>
#include <string_view>

#include "triage/variant_runner.hpp"

namespace clstress {

// Ends the description of each workaround that does not keep the kernel's meaning.
constexpr std::string_view meaning_caveat = "This can change what the kernel computes.";

std::optional<Workaround> find_workaround(const Finding& finding, VariantRunner& runner,
                                          Parser& parser);

}  // namespace clstress
