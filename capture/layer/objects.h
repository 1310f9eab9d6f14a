// What the layer remembers of the application's objects. Any thread may call these functions.
#pragma once

#include <stdbool.h>

#include "capture/layer/driver.h"

// Shared by all kernel objects of one name and one build, since many applications make a new one
// for each launch. It is never freed.
struct KernelHistory {
  _Atomic bool was_made;
  // By whether the launch has a global offset, since a driver may compile each separately.
  _Atomic bool has_enough_launches[2];
  struct KernelHistory* next;
  char name[];
};

enum ObjectKind { object_none, object_memory, object_sampler, object_kernel, object_program };

struct Argument {
  bool is_set;
  enum ObjectKind object;  // That the value is a handle of. Only copy_arguments() fills it in.
  size_t size;
  void* value;  // May be null.
};

// Makes the records safe to use after fork().
void prepare_objects(void);

// These ignore a null or unknown handle.
void note_made(const void* handle, enum ObjectKind kind);
void note_retained(const void* handle);
void note_released(const void* handle);

// Null when memory runs out.
struct KernelHistory* history_named(cl_program program, const char* name);
void clear_histories(cl_program program);

void note_kernel(cl_kernel kernel, struct KernelHistory* history);
void note_clone(cl_kernel clone, cl_kernel original);
// Null for an unknown kernel.
struct KernelHistory* history_of(cl_kernel kernel);

void note_argument(cl_kernel kernel, cl_uint index, struct Argument argument);
// The first `count` arguments, for free_arguments(); null when memory runs out.
struct Argument* copy_arguments(cl_kernel kernel, cl_uint count);
void free_arguments(struct Argument* arguments, cl_uint count);
