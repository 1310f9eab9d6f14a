// The second opinions that a classifier can get. Each is started on first need, and stays warm
// while it is in use.
#pragma once

#include <list>
#include <optional>
#include <span>
#include <vector>

#include "language/parser.hpp"
#include "watchdog/watchdog.hpp"

namespace clstress::oracles {

struct Peer {
  explicit Peer(const Target& target) : parser(target.dialect), watchdog(target) {}

  const Target& target() const { return watchdog.target(); }
  // Nothing when the peer cannot be used, or does not claim the OpenCL C that the case is in.
  std::optional<Outcome> run(Job job);

  Parser parser;
  Watchdog watchdog;
  Stopwatch since_asked;
};

class Witnesses {
 public:
  // Oclgrind; null where it is not installed.
  Peer* referee();
  // The same, looking also for data races and for uses of uninitialised values.
  Peer* strict_referee();
  // The same, running only the first and the last work-group, and with room for large buffers.
  Peer* quick_referee();
  // The machine's first CPU device that really runs kernels; null where there is none.
  Peer* cpu_device();
  // The devices among `targets`, and the referee, but for `own`.
  std::vector<Peer*> peers(std::span<const Target> targets, const Target& own);
  // Clang with every Khronos extension and feature.
  Parser& lenient_parser() { return lenient_parser_; }

  // Whether there are peers, each of which holds a driver in memory, and none has lately been
  // asked.
  bool are_idle() const;

 private:
  Peer& peer_for(const Target& target);
  Peer* referee_with(std::map<std::string, std::string> variables);

  std::list<Peer> peers_;
  std::optional<Peer*> referee_;
  std::optional<Peer*> cpu_device_;
  Parser lenient_parser_{full_dialect()};
};

}  // namespace clstress::oracles
