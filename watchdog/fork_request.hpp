// The protocol of a fork server: a warm worker that runs no case itself and forks the workers that
// do.
//
// A worker that is sent `fork_server_request` reports `ready` and from then on takes only
// ForkRequests. For each it forks a worker, which reports `ready` on the request's channel and
// serves jobs there. A fork has one thread, but the driver needs all of its threads. So the tracer
// freezes those in the server, the fork starts as many new threads, which stop themselves, and the
// tracer gives each the registers of a frozen one.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/descriptor.hpp"

namespace clstress {

constexpr std::string_view fork_server_request = "fork-server";

struct ForkRequest {
  Descriptor channel;
  std::uint32_t threads = 0;  // Not counting the main thread.
};

void send_fork_request(int socket, const ForkRequest& order);
// Returns nothing when the other end is closed. Takes no lock, as a frozen thread may hold it.
std::optional<ForkRequest> receive_fork_request(int socket);

}  // namespace clstress
