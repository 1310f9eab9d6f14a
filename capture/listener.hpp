// Our end of capture/layer/protocol.h.
#pragma once

#include <filesystem>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include "capture/launch_recorder.hpp"
#include "capture/recorder.hpp"
#include "capture/variables.hpp"
#include "core/channel.hpp"
#include "core/clock.hpp"
#include "core/scratch.hpp"

namespace clstress::capture {

struct Call {
  std::string name;  // "clBuildProgram"
  pid_t process = 0;
  RecordedProgram program;
  double seconds = 0;  // How long it had been running.
  const RecordedLaunch* launch = nullptr;
};

class Listener {
 public:
  Listener(Recorder& recorder, LaunchRecorder& launches);

  // For the layer's variable.
  const std::filesystem::path& folder() const { return folder_.path(); }
  // Answers whatever arrives within `seconds`. False when nothing did.
  bool serve(double seconds);
  // The calls during which a process ended, then those still running.
  std::vector<Call> unfinished_calls() const;

  bool layer_was_loaded = false;
  std::optional<Call> last_launch;
  Variables variables;  // Of the last process that loaded the layer.

 private:
  struct Connection {
    Channel channel;
    CallInfo info;
    std::optional<std::string> key;  // Whose value is yet to come.
    std::string header_name;
    std::optional<Call> call;  // Between `enter` and `leave`.
    Stopwatch watch;
    RecordedLaunch offered;
    RecordedLaunch* launch = nullptr;  // Once the recorder has taken the offer.
  };

  void accept_connection();
  bool read_from(Connection& connection);
  void take_pair(Connection& connection, const std::string& key, std::string value);
  void take_launch_pair(Connection& connection, const std::string& key, std::string value);

  Recorder& recorder_;
  LaunchRecorder& launches_;
  ScratchFolder folder_;
  Descriptor socket_;
  std::list<Connection> connections_;
  std::vector<Call> aborted_calls_;
};

}  // namespace clstress::capture
