// Chooses the launches to record, and holds their data while the application runs.
#pragma once

#include <list>
#include <map>
#include <tuple>

#include "capture/capture.hpp"
#include "capture/recorded_launch.hpp"
#include "core/scratch.hpp"

namespace clstress::capture {

class LaunchRecorder {
 public:
  explicit LaunchRecorder(const LaunchLimits& limits) : limits_(limits) {}

  // Unless no more are wanted, the launch becomes the last of `launches`.
  CaptureAnswer offer(RecordedLaunch launch);
  // Stores the contents of the next buffer or image that has none in this member.
  void add_contents(RecordedLaunch& launch, std::filesystem::path RecordedArgument::* member,
                    std::string_view bytes);
  // A later launch of the kernel may take its place.
  void skip(RecordedLaunch& launch, std::string why);

  std::list<RecordedLaunch> launches;

 private:
  struct Count {
    unsigned wanted = 0;
    unsigned skipped = 0;
  };

  Count& count_for(const RecordedLaunch& launch);
  std::string obstacle_to(const RecordedLaunch& launch) const;

  LaunchLimits limits_;
  ScratchFolder folder_;
  std::uint64_t files_ = 0;
  std::uint64_t bytes_ = 0;
  // By program, kernel, and whether there is an offset.
  std::map<std::tuple<std::filesystem::path, std::string, bool>, Count> counts_;
};

}  // namespace clstress::capture
