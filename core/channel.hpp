// Whole messages over a socket to a helper process. Each is preceded by its length.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/descriptor.hpp"

namespace clstress {

class Channel {
 public:
  Channel() = default;
  explicit Channel(Descriptor socket) : socket_(std::move(socket)) {}

  // False when the other end is gone. Never raises SIGPIPE.
  bool send(std::string_view message) const;
  // Waits for the next message; nothing when the other end is gone.
  std::optional<std::string> receive();

  // For callers that poll(): fill() reads what has arrived, without waiting, and is false once the
  // other end is gone; take() hands out the complete messages.
  int fd() const { return socket_.get(); }
  bool fill();
  std::optional<std::string> take();

 private:
  bool read_some(int flags);

  Descriptor socket_;
  std::string received_;
};

}  // namespace clstress
