#include "reports/silent_failures.hpp"

#include "core/text.hpp"
#include "core/units.hpp"
#include "reports/escape.hpp"

namespace clstress {
namespace {

std::string forecast_text(double seconds) {
  constexpr double day = 86400;
  if (seconds > 365 * day) return "more than a year";
  return "about " +
         (seconds > 2 * day ? fmt::format("{:.0f} days", seconds / day) : duration_text(seconds));
}

}  // namespace

std::string right_result_text(const Mismatch& mismatch) {
  std::string text =
      fmt::format("{}, so it should leave {:#x} at byte {} of '{}'.",
                  mismatch.assumed ? "The user vouches that the kernel has no undefined behaviour"
                  : mismatch.argument.empty()
                      ? "This launch has no undefined behaviour and no floating-point arithmetic"
                      : "The kernel only copies its arguments",
                  mismatch.expected, mismatch.offset, mismatch.buffer);
  if (!mismatch.witnesses.empty()) text += " It does so " + join(mismatch.witnesses, "; ") + ".";
  return printable_line(text);
}

std::string wrong_result_text(const Mismatch& mismatch) {
  const std::string value =
      fmt::format("The kernel runs with no error, and leaves {:#x}", mismatch.actual);
  if (mismatch.argument.empty()) return value + ".";
  return printable_line(fmt::format("{}: the argument '{}' does not arrive as it was set.", value,
                                    mismatch.argument));
}

std::string load_text(const Launch& launch) {
  if (!launch.load) return "";
  const Load& load = *launch.load;
  const auto sides = [](const std::vector<std::uint64_t>& sizes) {
    std::vector<std::string> numbers;
    for (const std::uint64_t size : sizes) numbers.push_back(std::to_string(size));
    return join(numbers, "x");
  };
  std::string text = "The launch has " + sides(launch.global) + " work-items";
  if (!launch.local.empty()) text += " in groups of " + sides(launch.local);
  if (load.launches() > 1) {
    text += fmt::format(", and is made {} times at once, on {} {} queue{}", load.launches(),
                        load.queues, load.out_of_order ? "out-of-order" : "in-order",
                        load.queues > 1 ? "s" : "");
  }
  if (load.builders > 1)
    text += fmt::format("; {} threads build the program at once", load.builders);
  if (load.release_early) text += "; its objects are released while it is in flight";
  return text + ".";
}

std::string growth_text(const Growth& growth) {
  std::string text = fmt::format("The build's CPU time {}. The kernel has {} of them", growth.law,
                                 growth.full_size);
  if (!growth.points.empty() &&
      (!growth.points.back().finished || growth.points.back().size < growth.full_size)) {
    text +=
        ", for which the fit predicts " + forecast_text(fitted_seconds(growth, growth.full_size));
  }
  return printable_line(text + ".");
}

}  // namespace clstress
