#include "campaign/engine.hpp"

#include <poll.h>
#include <unistd.h>

#include "campaign/input_files.hpp"
#include "campaign/turns.hpp"
#include "core/interrupt.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "fuzzer/fuzzer.hpp"
#include "triage/step_order.hpp"

namespace clstress {
namespace {

// A turn is one step of triage, if one is due, or else one program or batch.
class Engine {
 public:
  Engine(const Campaign& campaign, const Plan& plan, const EngineIndex& index, Channel supervisor)
      : plan_(plan),
        planned_(plan.targets[index.target]),
        supervisor_(std::move(supervisor)),
        state_(campaign, planned_.target, planned_.depth),
        budget_(plan.time, state_.tally().time),
        suspects_(state_),
        triage_(state_, budget_, suspects_, plan.triage, plan.conditions(planned_.depth)) {
    state_.on_activity = [this](const std::string& activity) {
      if (std::exchange(activity_, activity) != activity)
        supervisor_.send(activity_mark + activity);
    };
  }

  ShardState& state() { return state_; }
  TimeBudget& budget() { return budget_; }
  SuspectQueue& suspects() { return suspects_; }

  // Takes turns until the engine is to end. `run_cases` gets the turn's quota, and says whether it
  // had a case to run. If it sets `leave`, this returns, and the turn lasts until the next call.
  void take_turns(const std::function<bool(std::uint64_t quota, bool& leave)>& run_cases) {
    for (bool leave = false; !leave;) {
      const std::optional<Turn> turn = next_turn();
      if (!turn || steady_now() >= plan_.time.deadline) return;
      state_.refresh_if_due();
      worked_ = turn->quota > 0 && (triage_.run_next(false) || run_cases(turn->quota, leave));
      if (worked_) continue;
      state_.refresh();
      worked_ = triage_.run_next(true);
    }
  }

 private:
  std::optional<Turn> next_turn() {
    const std::uint64_t runs = state_.tally().runs();
    const TurnReport report{runs - std::exchange(runs_reported_, runs), worked_,
                            triage_.has_work()};
    if (!supervisor_.send(report_mark + packed(report))) return std::nullopt;
    for (;;) {
      throw_if_interrupted();
      if (const auto message = supervisor_.take()) return unpacked<Turn>(*message);
      pollfd readable{supervisor_.fd(), POLLIN, 0};
      if (poll(&readable, 1, 500) == 0) state_.refresh_if_due();
      if (!supervisor_.fill()) return std::nullopt;
    }
  }

  const Plan& plan_;
  const PlannedTarget& planned_;
  Channel supervisor_;
  ShardState state_;
  TimeBudget budget_;
  SuspectQueue suspects_;
  TriagePipeline triage_;
  std::string activity_;
  bool worked_ = true;
  std::uint64_t runs_reported_ = 0;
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

// libFuzzer owns the process's loop, so the turns that are not its own are taken when it asks for a
// mutation.
class FuzzingEngine : public FuzzTarget {
 public:
  FuzzingEngine(const Campaign& campaign, const Plan& plan, const EngineIndex& index,
                Channel supervisor)
      : engine_(std::in_place, campaign, plan, index, std::move(supervisor)) {
    const PlannedTarget& planned = plan.targets[index.target];
    random_seed_ =
        hash_of(fmt::format("{} {} {}", plan.fuzz.random_seed, index.index, planned.target.name));
    std::vector<ParsedCase> seeds;
    for (std::size_t i = index.index; i < planned.seeds.size(); i += index.count) {
      seeds.push_back(planned.seeds[i]);
      longest_input_ = std::max(longest_input_, 2 * encode_batch({&seeds.back().test, 1}).size());
    }
    fuzzer_.emplace(engine_->state(), engine_->budget(), engine_->suspects(), planned.mutators,
                    seeds, plan.fuzz, plan.conditions(planned.depth), random_seed_);
  }

  [[noreturn]] void run() {
    run_libfuzzer(*this, static_cast<std::uint32_t>(random_seed_ >> 33), longest_input_);
  }

  std::optional<std::string> mutate(std::string_view input, std::string_view other) override {
    std::optional<std::string> batch;
    engine_->take_turns([&](std::uint64_t quota, bool& leave) {
      if (fuzzer_->run_generated_if_due()) return true;
      engine_->state().announce("fuzzing");
      batch = fuzzer_->mutate(input, other, quota);
      return leave = batch.has_value();
    });
    return batch;
  }

  std::vector<Feature> test_one_input(std::string_view input) override {
    return fuzzer_->test_one_input(input);
  }

  std::vector<std::string> inputs_to_import() override { return fuzzer_->inputs_to_import(); }

  int finish(std::exception_ptr cause) override {
    fuzzer_.reset();
    engine_.reset();
    return exit_status_after(cause);
  }

 private:
  std::optional<Engine> engine_;
  std::optional<Fuzzer> fuzzer_;
  std::uint64_t random_seed_ = 0;
  std::size_t longest_input_ = 4 << 20;
};

void run_input_files(const Campaign& campaign, const Plan& plan, const EngineIndex& index,
                     Channel supervisor) {
  Engine engine(campaign, plan, index, std::move(supervisor));
  InputFiles files(engine.state(), engine.suspects(), plan, index);
  engine.take_turns([&](std::uint64_t /*quota*/, bool& /*leave*/) { return files.run_next(); });
}

}  // namespace

void run_engine(const Campaign& campaign, const Plan& plan, const EngineIndex& index,
                Channel supervisor) {
  std::exception_ptr cause;
  try {
    if (plan.files.empty()) {
      FuzzingEngine(campaign, plan, index, std::move(supervisor)).run();
    } else {
      run_input_files(campaign, plan, index, std::move(supervisor));
    }
  } catch (...) {
    cause = std::current_exception();
  }
  _exit(exit_status_after(cause));
}

}  // namespace clstress
