// What the layer tells `clstress capture`. Each call that may reach a compiler gets a connection of
// its own, so threads and child processes need no care, and a connection that ends early names the
// call that a process died in.
//
// The layer sends pairs of a key and a value, each framed as core/channel.hpp frames a message:
//   folder, device, library, options, source              where they apply
//   header-name, header-source                            for each header program
//   program                                               the call's handle, or each input of a
//   link enter                                                 the call's name
// It waits for one message, makes the call, and ends with
//   leave                                                 the program that a link made, or nothing
#pragma once

// The variable names a private folder, which holds the socket.
#define CAPTURE_FOLDER_VARIABLE "CLSTRESS_CAPTURE"
#define CAPTURE_SOCKET_NAME "socket"
