#include "watchdog/supervision/runner.hpp"

namespace clstress {

void Runner::start(Invocation invocation) {
  const bool is_offline = target_.kind == TargetKind::offline;
  subject_.emplace(std::move(invocation),
                   TracerOptions{.use_ptrace = observers_.use_ptrace,
                                 .explain_exits_of = is_offline ? "" : "clstress-worker",
                                 .instrument = observers_.breakpoints});
}

}  // namespace clstress
