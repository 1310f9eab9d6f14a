// Reports one call to `clstress capture`. Without a listener these do nothing, and the application
// runs as usual.
#pragma once

#include <stddef.h>

#include "capture/layer/protocol.h"

// The connection, or -1.
int connection_open(void);
void send_bytes(int connection, const char* key, const void* value, size_t size);
void send_text(int connection, const char* key, const char* value);
void send_handle(int connection, const char* key, const void* handle);
enum CaptureAnswer send_offer(int connection);
// Returns once the case is on disk.
void send_enter(int connection, const char* call);
// Closes the connection. `made` is a new program's handle, or null.
void send_leave(int connection, const void* made);
