#include "capture/layer/notice.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "capture/layer/protocol.h"

static void send_all(int notice, const void* bytes, size_t size) {
  for (const char* rest = bytes; size > 0;) {
    const ssize_t sent = TEMP_FAILURE_RETRY(send(notice, rest, size, MSG_NOSIGNAL));
    if (sent < 0) return;
    rest += sent;
    size -= (size_t)sent;
  }
}

static void send_frame(int notice, const void* bytes, size_t size) {
  const uint32_t length = (uint32_t)size;
  send_all(notice, &length, sizeof length);
  send_all(notice, bytes, length);
}

int notice_open(void) {
  const char* path = getenv(CAPTURE_FOLDER_VARIABLE);
  const int folder = path != NULL ? open(path, O_PATH | O_DIRECTORY | O_CLOEXEC) : -1;
  if (folder < 0) return -1;
  // The folder's own path may be longer than a socket's address.
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  snprintf(address.sun_path, sizeof address.sun_path,
           "/proc/thread-self/fd/%d/" CAPTURE_SOCKET_NAME, folder);
  int notice = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (notice >= 0 &&
      TEMP_FAILURE_RETRY(connect(notice, (struct sockaddr*)&address, sizeof address)) != 0) {
    close(notice);
    notice = -1;
  }
  close(folder);
  return notice;
}

void notice_bytes(int notice, const char* key, const void* value, size_t size) {
  if (notice < 0) return;
  send_frame(notice, key, strlen(key));
  send_frame(notice, value, size);
}

void notice_text(int notice, const char* key, const char* value) {
  notice_bytes(notice, key, value, value != NULL ? strlen(value) : 0);
}

void notice_enter(int notice, const char* call) {
  if (notice < 0) return;
  notice_text(notice, "enter", call);
  uint32_t empty_message = 0;
  TEMP_FAILURE_RETRY(recv(notice, &empty_message, sizeof empty_message, MSG_WAITALL));
}

void notice_leave(int notice, const void* made) {
  if (notice < 0) return;
  notice_bytes(notice, "leave", (const void*)&made, made != NULL ? sizeof made : 0);
  close(notice);
}
