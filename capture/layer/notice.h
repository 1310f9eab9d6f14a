// One call's notice to `clstress capture`. When nobody listens, each of these does nothing, and the
// application carries on.
#pragma once

#include <stddef.h>

// The connection, or -1.
int notice_open(void);
void notice_bytes(int notice, const char* key, const void* value, size_t size);
void notice_text(int notice, const char* key, const char* value);
// Returns once the case is on disk.
void notice_enter(int notice, const char* call);
// Closes the connection. `made` is a new program's handle, or null.
void notice_leave(int notice, const void* made);
