#include "capture/launch_recorder.hpp"

#include <algorithm>

#include "core/files.hpp"
#include "core/units.hpp"

namespace clstress::capture {
namespace {

constexpr unsigned most_skipped_launches = 8;  // Of one kernel, before it is given up.

bool has_known_format(const CapturedArgument& image) {
  return from_opencl_code<ChannelOrder>(image.channel_order) &&
         from_opencl_code<ChannelType>(image.channel_type);
}

}  // namespace

LaunchRecorder::Count& LaunchRecorder::count_for(const RecordedLaunch& launch) {
  return counts_[{launch.program.file, launch.launch.kernel, !launch.launch.offset.empty()}];
}

std::string LaunchRecorder::obstacle_to(const RecordedLaunch& launch) const {
  if (launch.program.file.empty()) return "its program was made from a binary";
  const Launch& sizes = launch.launch;
  if (sizes.global.empty() || std::ranges::count(sizes.global, 0U) != 0 ||
      std::ranges::count(sizes.local, 0U) != 0) {
    return "it has no work-items";
  }
  std::uint64_t bytes = 0;
  for (std::size_t i = 0; i < launch.arguments.size(); ++i) {
    const CapturedArgument& argument = launch.arguments[i].described;
    if (argument.kind == captured_unknown) {
      return fmt::format("argument {} is shared virtual memory, or is not set", i);
    }
    if (argument.kind == captured_image && !has_known_format(argument)) {
      return fmt::format("argument {} is an image in a packed, sRGB or vendor's format", i);
    }
    if (launch.arguments[i].is_memory()) bytes += argument.bytes;
  }
  if (bytes > limits_.bytes_each) {
    return fmt::format("its buffers and images hold {}, and the limit is {}", size_text(bytes),
                       size_text(limits_.bytes_each));
  }
  if (bytes_ + 2 * bytes > limits_.bytes_in_all) {
    return fmt::format("the limit of {} for all launches was reached",
                       size_text(limits_.bytes_in_all));
  }
  return "";
}

CaptureAnswer LaunchRecorder::offer(RecordedLaunch launch) {
  Count& count = count_for(launch);
  if (count.wanted >= limits_.for_each_kernel || count.skipped >= most_skipped_launches) {
    return capture_no_more_launches;
  }
  ++count.wanted;
  std::string obstacle = obstacle_to(launches.emplace_back(std::move(launch)));
  if (obstacle.empty()) return capture_wanted;
  skip(launches.back(), std::move(obstacle));
  return capture_not_this_launch;
}

void LaunchRecorder::add_contents(RecordedLaunch& launch, fs::path RecordedArgument::* member,
                                  std::string_view bytes) {
  const auto next = std::ranges::find_if(launch.arguments, [&](const RecordedArgument& argument) {
    return argument.is_memory() && (argument.*member).empty();
  });
  if (next == launch.arguments.end() || !launch.skipped.empty()) return;
  const fs::path file = folder_.path() / std::to_string(++files_);
  try {
    write_file(file, bytes, Durability::cached);
  } catch (const Error& error) {
    return skip(launch, error.what());
  }
  bytes_ += bytes.size();
  (*next).*member = file;
}

void LaunchRecorder::skip(RecordedLaunch& launch, std::string why) {
  if (!launch.skipped.empty()) return;
  launch.skipped = std::move(why);
  Count& count = count_for(launch);
  --count.wanted;
  ++count.skipped;
}

}  // namespace clstress::capture
