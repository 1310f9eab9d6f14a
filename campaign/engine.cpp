#include "campaign/engine.hpp"

#include <poll.h>
#include <unistd.h>

#include "campaign/input_files.hpp"
#include "campaign/turns.hpp"
#include "core/interrupt.hpp"
#include "core/log.hpp"
#include "fuzzer/chores.hpp"
#include "fuzzer/fuzzing.hpp"

namespace clstress {
namespace {

class Engine {
 public:
  Engine(const Campaign& campaign, const Plan& plan, const Seat& seat, Channel supervisor)
      : supervisor_(std::move(supervisor)), station_(campaign, plan, seat), chores_(station_) {
    if (plan.files.empty()) {
      fuzzing_.emplace(station_);
    } else {
      pile_.emplace(station_);
    }
  }

  // The report on the last turn goes only now, when libFuzzer has judged what that turn offered.
  bool take_turn(std::deque<Offer>& offers) {
    report_.has_chores = chores_.next(true) != nullptr;
    if (!supervisor_.send(packed(report_))) return false;
    const std::optional<Turn> turn = await_turn();
    if (!turn || steady_now() >= station_.plan.deadline) return false;

    const std::uint64_t runs = station_.tally().runs();
    station_.keep_up();
    report_.worked = work(turn->quota, offers);
    report_.runs = station_.tally().runs() - runs;
    return true;
  }

 private:
  std::optional<Turn> await_turn() {
    for (;;) {
      throw_if_interrupted();
      if (const auto message = supervisor_.take()) return unpacked<Turn>(*message);
      pollfd readable{supervisor_.fd(), POLLIN, 0};
      if (poll(&readable, 1, 500) == 0) station_.keep_up();
      if (!supervisor_.fill()) return std::nullopt;
    }
  }

  bool work(std::uint64_t quota, std::deque<Offer>& offers) {
    if (quota > 0) {
      if (do_chore(false)) return true;
      if (pile_ ? pile_->run_next() : fuzzing_->step(quota, offers)) return true;
    }
    station_.keep_up(true);
    return do_chore(true);
  }

  bool do_chore(bool unhurried) {
    const std::function<void()> chore = chores_.next(unhurried);
    if (chore) chore();
    return chore != nullptr;
  }

  Channel supervisor_;
  Station station_;
  Chores chores_;
  std::optional<Fuzzing> fuzzing_;
  std::optional<InputFiles> pile_;
  TurnReport report_;
};

int exit_status_after(const std::exception_ptr& cause) {
  try {
    if (cause) std::rethrow_exception(cause);
  } catch (const Interrupted&) {
    return 0;
  } catch (const std::exception& error) {
    log::info("{}{}", engine_failure_prefix, error.what());
    return 2;
  }
  return 0;
}

}  // namespace

void run_engine(const Campaign& campaign, const Plan& plan, const Seat& seat, Channel supervisor) {
  std::optional<Engine> engine;
  const auto finish = [&](const std::exception_ptr& cause) {
    engine.reset();
    return exit_status_after(cause);
  };
  try {
    engine.emplace(campaign, plan, seat, std::move(supervisor));
    run_under_libfuzzer(
        {[&](std::deque<Offer>& offers) { return engine->take_turn(offers); }, finish});
  } catch (...) {
    _exit(finish(std::current_exception()));
  }
}

}  // namespace clstress
