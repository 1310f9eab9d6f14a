// Recognises the bugs of reports/found. A stored signature is only a hint, as it belongs to another
// build: the stored reproducer must also fail on this target, and as the new finding does.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "oracles/classifier.hpp"
#include "store/finding_index.hpp"

namespace clstress {

class KnownBugs {
 public:
  // The shipped finding with the same cause, with the outcome that it has on the classifier's
  // target, which must be the same in every call. Null if there is none, or if only reducing the
  // new finding can tell.
  const Finding* match(const IndexedFinding& indexed, Classifier& classifier, double deadline);

 private:
  struct Rerun {
    Finding finding;
    bool fails_as_stored = false;
  };

  const Rerun& rerun(const Finding& shipped, const Finding& like, Classifier& classifier,
                     double deadline);

  std::map<std::string, Features> triggers_;               // By name.
  std::map<std::pair<std::string, Depth>, Rerun> reruns_;  // By name.
};

}  // namespace clstress
