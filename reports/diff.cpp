#include "reports/diff.hpp"

#include <sstream>

#include <dtl/dtl.hpp>

#include "core/text.hpp"

namespace clstress {

std::string diff_text(std::string_view before, std::string_view after) {
  dtl::Diff<std::string_view> diff(split(before, '\n'), split(after, '\n'));
  diff.compose();
  if (diff.getEditDistance() == 0) return "";
  diff.composeUnifiedHunks();
  std::ostringstream text;
  text << "--- a/repro.cl\n+++ b/repro.cl\n";
  diff.printUnifiedFormat(text);
  return text.str();
}

}  // namespace clstress
