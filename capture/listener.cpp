#include "capture/listener.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <cstring>

#include "capture/layer/protocol.h"
#include "core/error.hpp"
#include "core/text.hpp"

namespace clstress::capture {
namespace {

std::vector<std::uint64_t> sizes_in(std::string_view bytes) {
  std::vector<std::uint64_t> sizes(bytes.size() / sizeof(std::uint64_t));
  if (!sizes.empty()) std::memcpy(sizes.data(), bytes.data(), sizes.size() * sizeof(std::uint64_t));
  return sizes;
}

}  // namespace

Listener::Listener(Recorder& recorder, LaunchRecorder& launches)
    : recorder_(recorder),
      launches_(launches),
      socket_(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)) {
  const Descriptor home(open(folder().c_str(), O_PATH | O_CLOEXEC));
  sockaddr_un address{.sun_family = AF_UNIX};
  fmt::format("/proc/self/fd/{}/{}", home.get(), CAPTURE_SOCKET_NAME)
      .copy(static_cast<char*>(address.sun_path), sizeof address.sun_path - 1);
  if (bind(socket_.get(), reinterpret_cast<sockaddr*>(&address), sizeof address) != 0 ||
      listen(socket_.get(), SOMAXCONN) != 0) {
    throw Error("cannot make a socket in {}: {}; set TMPDIR to a local folder", folder().string(),
                errno_text());
  }
}

bool Listener::serve(double seconds) {
  std::vector<pollfd> watched{{socket_.get(), POLLIN, 0}};
  for (const Connection& connection : connections_) {
    watched.push_back({connection.channel.fd(), POLLIN, 0});
  }
  if (poll(watched.data(), watched.size(), static_cast<int>(seconds * 1000)) <= 0) return false;
  connections_.remove_if([this](Connection& connection) { return !read_from(connection); });
  accept_connection();
  return true;
}

std::vector<Call> Listener::unfinished_calls() const {
  std::vector<Call> calls = aborted_calls_;
  for (const Connection& connection : connections_) {
    if (!connection.call) continue;
    calls.push_back(*connection.call);
    calls.back().seconds = connection.watch.seconds();
  }
  return calls;
}

void Listener::accept_connection() {
  Descriptor accepted(accept4(socket_.get(), nullptr, nullptr, SOCK_CLOEXEC));
  if (!accepted) return;
  ucred peer{};
  socklen_t size = sizeof peer;
  getsockopt(accepted.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size);
  connections_.push_back({.channel = Channel(std::move(accepted)), .info = {.process = peer.pid}});
  layer_was_loaded = true;
}

// False once the other end is gone.
bool Listener::read_from(Connection& connection) {
  const bool open = connection.channel.fill();
  while (std::optional<std::string> message = connection.channel.take()) {
    if (connection.key) {
      take_pair(connection, *std::exchange(connection.key, std::nullopt), std::move(*message));
    } else {
      connection.key = std::move(message);
    }
  }
  if (!open && connection.call) {
    connection.call->seconds = connection.watch.seconds();
    aborted_calls_.push_back(*connection.call);
  }
  return open;
}

void Listener::take_pair(Connection& connection, const std::string& key, std::string value) {
  CallInfo& info = connection.info;
  BuildInput& input = info.input;
  if (key == "enter") {
    info.call = value;
    connection.call = {value, info.process, recorder_.enter(info), 0, connection.launch};
    if (value == "clEnqueueNDRangeKernel") last_launch = connection.call;
    connection.channel.send("");
  } else if (key == "leave") {
    if (connection.call && !value.empty()) {
      recorder_.remember(info.process, value, connection.call->program);
    }
    connection.call.reset();
  } else if (key == "program") {
    info.programs.push_back(std::move(value));
  } else if (key == "header-name") {
    connection.header_name = std::move(value);
  } else if (key == "header-source") {
    // Of two with one name, the specification takes the first.
    input.headers.try_emplace(connection.header_name, std::move(value));
  } else if (key == "source") {
    input.source = std::move(value);
  } else if (key == "options") {
    input.options = std::move(value);
  } else if (key == "folder") {
    input.folder = value;
  } else if (key == "device") {
    info.device = std::move(value);
  } else if (key == "library") {
    info.library = std::move(value);
  } else if (key == "spirv") {
    info.spirv = std::move(value);
  } else if (key == "variable" && contains(value, "=")) {
    variables[value.substr(0, value.find('='))] = value.substr(value.find('=') + 1);
  } else {
    take_launch_pair(connection, key, std::move(value));
  }
}

void Listener::take_launch_pair(Connection& connection, const std::string& key, std::string value) {
  RecordedLaunch& offered = connection.offered;
  if (key == "kernel") {
    offered.launch.kernel = std::move(value);
  } else if (key == "offset") {
    offered.launch.offset = sizes_in(value);
  } else if (key == "global") {
    offered.launch.global = sizes_in(value);
  } else if (key == "local") {
    offered.launch.local = sizes_in(value);
  } else if (key == "argument" && value.size() == sizeof(CapturedArgument)) {
    std::memcpy(&offered.arguments.emplace_back().described, value.data(), value.size());
  } else if (key == "value" && !offered.arguments.empty()) {
    offered.arguments.back().value = std::move(value);
  } else if (key == "offer" && !connection.info.programs.empty()) {
    offered.program =
        recorder_.find_program(connection.info.process, connection.info.programs.front());
    const CaptureAnswer answer = launches_.offer(std::move(offered));
    if (answer != capture_no_more_launches) connection.launch = &launches_.launches.back();
    connection.channel.send(std::string(1, static_cast<char>(answer)));
  } else if (key == "skipped" && connection.launch != nullptr) {
    launches_.skip(*connection.launch, std::move(value));
  } else if ((key == "before" || key == "after") && connection.launch != nullptr) {
    launches_.add_contents(*connection.launch,
                           key == "before" ? &RecordedArgument::before : &RecordedArgument::after,
                           value);
  }
}

}  // namespace clstress::capture
