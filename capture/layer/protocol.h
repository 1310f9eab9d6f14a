// What the layer sends to `clstress capture`. Each call that may reach a compiler gets its own
// connection, so threads and child processes need no locking, and a connection that closes early
// identifies the call in which a process died.
//
// The layer sends pairs of a key and a value, each framed as in core/channel.hpp:
//   variable                                  NAME=VALUE, for each one when the layer is loaded
//   folder, device, library, options          where they apply
//   source or spirv                           the program's code
//   header-name, header-source                for each header program
//   program                                   the call's handle, or each input of a link
// A launch goes on with
//   kernel                                    its name
//   offset, global, local                     a size_t for each dimension
//   argument, value                           a CapturedArgument and its bytes, for each argument
//   offer                                     answered with a CaptureAnswer, as one byte
//   before                                    the contents of each buffer and image, if wanted
// Each call then sends
//   enter                                     its name
// waits for an empty message, and is made. It ends with
//   after                                     as `before`
//   leave                                     the program that a link made, or nothing
// After the offer, `skipped` gives the reason why a launch cannot be recorded after all.
#pragma once

#include <stdint.h>  // NOLINT(modernize-deprecated-headers): the layer is C.

// The variable names a private folder, which holds the socket.
#define CAPTURE_FOLDER_VARIABLE "CLSTRESS_CAPTURE"
#define CAPTURE_SOCKET_NAME "socket"
// A copy of OPENCL_LAYERS.
#define CAPTURE_LAYERS_VARIABLE "CLSTRESS_CAPTURE_LAYERS"

// NOLINTBEGIN(performance-enum-size, modernize-avoid-c-arrays): the layer is C.
enum CaptureAnswer { capture_wanted, capture_not_this_launch, capture_no_more_launches };

enum CapturedKind {
  captured_unknown,  // Not set through clSetKernelArg, or an object of another kind.
  captured_value,
  captured_null,  // Local memory, or a null buffer.
  captured_buffer,
  captured_image,
  captured_sampler,
};

struct CapturedArgument {
  uint64_t kind;
  uint64_t bytes;
  // Of a buffer or image: its handle, and where it lies in the object that it was made from.
  uint64_t handle, root, origin;
  uint64_t channel_order, channel_type, region[3];
  uint64_t normalized, addressing, filter;
};
// NOLINTEND(performance-enum-size, modernize-avoid-c-arrays)
