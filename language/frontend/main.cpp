#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include "core/channel.hpp"
#include "language/frontend/frontend.hpp"

namespace clstress::frontend {

void give_up(const std::string& cause) {
  Channel(Descriptor(parser_descriptor)).send(encode(giving_up(cause)));
  _exit(0);
}

}  // namespace clstress::frontend

int main() {
  using namespace clstress;
  const rlimit memory{most_parser_memory, most_parser_memory};
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_AS, &memory);
  setrlimit(RLIMIT_CORE, &no_core);

  Channel channel{Descriptor(parser_descriptor)};
  while (const auto message = channel.receive()) {
    const ParseRequest request = decode_parse_request(*message);
    const itimerval cpu_time{.it_value = {.tv_sec = most_parser_seconds(request.source.size())}};
    setitimer(ITIMER_PROF, &cpu_time, nullptr);
    const bool lowers = request.task == ParseTask::lower;
    channel.send(encode(lowers ? frontend::lower(request) : frontend::answer(request)));
  }
}
