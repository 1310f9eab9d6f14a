#include "watchdog/supervision/runner.hpp"

namespace clstress {

void Runner::start(Invocation invocation) {
  const bool is_offline = target_.kind == TargetKind::offline;
  process_.emplace(std::move(invocation),
                   TracerOptions{.use_ptrace = options_.use_ptrace,
                                 .unwind_exits_of = is_offline ? "" : "clstress-worker",
                                 .trap_handler = options_.breakpoints});
}

}  // namespace clstress
