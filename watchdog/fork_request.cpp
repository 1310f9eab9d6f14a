#include "watchdog/fork_request.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

namespace clstress {
namespace {

// A number, and room for one descriptor.
struct DescriptorMessage {
  std::uint32_t number = 0;
  iovec data{&number, sizeof number};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr message{.msg_iov = &data,
                 .msg_iovlen = 1,
                 .msg_control = control.data(),
                 .msg_controllen = control.size()};
};

}  // namespace

void send_fork_request(int socket, const ForkRequest& order) {
  DescriptorMessage envelope{.number = order.threads};
  cmsghdr* header = CMSG_FIRSTHDR(&envelope.message);
  *header = {.cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  const int channel = order.channel.get();
  std::memcpy(CMSG_DATA(header), &channel, sizeof channel);
  TEMP_FAILURE_RETRY(sendmsg(socket, &envelope.message, MSG_NOSIGNAL));
}

std::optional<ForkRequest> receive_fork_request(int socket) {
  DescriptorMessage envelope;
  if (TEMP_FAILURE_RETRY(recvmsg(socket, &envelope.message, MSG_CMSG_CLOEXEC)) <= 0) {
    return std::nullopt;
  }
  cmsghdr* header = CMSG_FIRSTHDR(&envelope.message);
  if (header == nullptr) return std::nullopt;
  int channel = -1;
  std::memcpy(&channel, CMSG_DATA(header), sizeof channel);
  return ForkRequest{Descriptor(channel), envelope.number};
}

}  // namespace clstress
