// How a warm worker becomes a template, and is then ordered to make copies of itself.
//
// Sent `template_request` in place of a WorkerRequest, it reports `ready` and from then on takes
// only orders. For each it forks a copy, which reports `ready` on the order's channel and serves
// requests there. A fork has one thread, and a driver needs its others: the tracer freezes those
// in the template, the copy starts as many threads that stop themselves, and the tracer gives each
// the registers of a frozen one.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/descriptor.hpp"

namespace clstress {

constexpr std::string_view template_request = "template";

struct CopyOrder {
  Descriptor channel;
  std::uint32_t threads = 0;  // Besides the first.
};

void send_order(int socket, const CopyOrder& order);
// Nothing when the other end is gone. Takes no lock, as a frozen thread may hold any.
std::optional<CopyOrder> receive_order(int socket);

}  // namespace clstress
