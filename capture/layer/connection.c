#include "capture/layer/connection.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static void send_all(int connection, const void* bytes, size_t size) {
  for (const char* rest = bytes; size > 0;) {
    const ssize_t sent = TEMP_FAILURE_RETRY(send(connection, rest, size, MSG_NOSIGNAL));
    if (sent < 0) return;
    rest += sent;
    size -= (size_t)sent;
  }
}

static void send_frame(int connection, const void* bytes, size_t size) {
  const uint32_t length = (uint32_t)size;
  send_all(connection, &length, sizeof length);
  send_all(connection, bytes, length);
}

int connection_open(void) {
  const char* path = getenv(CAPTURE_FOLDER_VARIABLE);
  const int folder = path != NULL ? open(path, O_PATH | O_DIRECTORY | O_CLOEXEC) : -1;
  if (folder < 0) return -1;
  // The folder's own path may be longer than a socket's address.
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  snprintf(address.sun_path, sizeof address.sun_path,
           "/proc/thread-self/fd/%d/" CAPTURE_SOCKET_NAME, folder);
  int connection = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (connection >= 0 &&
      TEMP_FAILURE_RETRY(connect(connection, (struct sockaddr*)&address, sizeof address)) != 0) {
    close(connection);
    connection = -1;
  }
  close(folder);
  return connection;
}

void send_bytes(int connection, const char* key, const void* value, size_t size) {
  if (connection < 0) return;
  send_frame(connection, key, strlen(key));
  send_frame(connection, value, size);
}

void send_text(int connection, const char* key, const char* value) {
  send_bytes(connection, key, value, value != NULL ? strlen(value) : 0);
}

void send_handle(int connection, const char* key, const void* handle) {
  send_bytes(connection, key, (const void*)&handle, handle != NULL ? sizeof handle : 0);
}

enum CaptureAnswer send_offer(int connection) {
  send_text(connection, "offer", "");
  unsigned char frame[sizeof(uint32_t) + 1];
  const ssize_t size = TEMP_FAILURE_RETRY(recv(connection, frame, sizeof frame, MSG_WAITALL));
  return size == (ssize_t)sizeof frame ? frame[sizeof(uint32_t)] : capture_no_more_launches;
}

void send_enter(int connection, const char* call) {
  if (connection < 0) return;
  send_text(connection, "enter", call);
  uint32_t empty_message = 0;
  TEMP_FAILURE_RETRY(recv(connection, &empty_message, sizeof empty_message, MSG_WAITALL));
}

void send_leave(int connection, const void* made) {
  if (connection < 0) return;
  send_handle(connection, "leave", made);
  close(connection);
}
