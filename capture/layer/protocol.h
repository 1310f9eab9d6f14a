// What the layer sends to `clstress capture`. Each call that may reach a compiler gets its own
// connection, so threads and child processes need no locking, and a connection that closes early
// identifies the call in which a process died.
//
// The layer sends pairs of a key and a value, each framed as in core/channel.hpp:
//   folder, device, library, options, source  where they apply
//   header-name, header-source                for each header program
//   program                                   the call's handle, or each input of a link
//   offset, global, local                     for each dimension of a launch with an offset
//   enter                                     the call's name
// It then waits for one message, makes the call, and ends with
//   leave                                     the program that a link made, or nothing
#pragma once

// The variable names a private folder, which holds the socket.
#define CAPTURE_FOLDER_VARIABLE "CLSTRESS_CAPTURE"
#define CAPTURE_SOCKET_NAME "socket"
