#include "core/channel.hpp"

#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>

namespace clstress {

bool Channel::send(std::string_view message) const {
  const auto length = static_cast<std::uint32_t>(message.size());
  std::string frame(sizeof length, '\0');
  std::memcpy(frame.data(), &length, sizeof length);
  frame += message;
  for (std::string_view rest = frame; !rest.empty();) {
    const ssize_t sent = ::send(fd(), rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) rest.remove_prefix(static_cast<std::size_t>(sent));
  }
  return true;
}

std::optional<std::string> Channel::receive() {
  for (;;) {
    if (auto message = take()) return message;
    if (!read_some(0)) return std::nullopt;
  }
}

bool Channel::fill() { return read_some(MSG_DONTWAIT); }

std::optional<std::string> Channel::take() {
  std::uint32_t length = 0;
  if (received_.size() < sizeof length) return std::nullopt;
  std::memcpy(&length, received_.data(), sizeof length);
  if (received_.size() - sizeof length < length) return std::nullopt;
  std::string message = received_.substr(sizeof length, length);
  received_.erase(0, sizeof length + length);
  return message;
}

bool Channel::read_some(int flags) {
  std::array<char, 1 << 16> buffer;
  const ssize_t count = recv(fd(), buffer.data(), buffer.size(), flags);
  if (count < 0) return errno == EINTR || errno == EAGAIN;
  received_.append(buffer.data(), static_cast<std::size_t>(count));
  return count > 0;
}

}  // namespace clstress
