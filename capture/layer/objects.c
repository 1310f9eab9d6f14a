#include "capture/layer/objects.h"

#include <pthread.h>
#include <search.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct Object {
  const void* handle;
  enum ObjectKind kind;
  unsigned references;
  struct KernelHistory* history;  // A kernel's own, or the first of a program's.
  struct Argument* arguments;
  cl_uint argument_count;
};

// No call of the driver is made while it is held.
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static void* objects;

static void lock(void) { pthread_mutex_lock(&mutex); }
static void unlock(void) { pthread_mutex_unlock(&mutex); }

static int compare_handles(const void* one, const void* other) {
  const uintptr_t a = (uintptr_t)((const struct Object*)one)->handle;
  const uintptr_t b = (uintptr_t)((const struct Object*)other)->handle;
  return (a > b) - (a < b);
}

static struct Object* find(const void* handle) {
  const struct Object key = {.handle = handle};
  struct Object** found = (struct Object**)tfind(&key, &objects, compare_handles);
  return found != NULL ? *found : NULL;
}

static struct Object* find_kind(const void* handle, enum ObjectKind kind) {
  struct Object* object = find(handle);
  return object != NULL && object->kind == kind ? object : NULL;
}

static void forget(struct Object* object) {
  if (object == NULL) return;
  tdelete(object, &objects, compare_handles);
  free_arguments(object->arguments, object->argument_count);
  free(object);
}

// A driver may give a new object the handle of one that is gone.
static struct Object* add(const void* handle, enum ObjectKind kind) {
  forget(find(handle));
  struct Object* object = handle != NULL ? malloc(sizeof *object) : NULL;
  if (object == NULL) return NULL;
  *object = (struct Object){.handle = handle, .kind = kind, .references = 1};
  if (tsearch(object, &objects, compare_handles) != NULL) return object;
  free(object);
  return NULL;
}

static void assign(struct Argument* to, struct Argument from) {
  void* value = to->value;
  if (from.value == NULL || value == NULL || to->size != from.size) {
    free(value);
    value = from.value != NULL ? malloc(from.size) : NULL;
  }
  if (value != NULL) memcpy(value, from.value, from.size);
  *to = (struct Argument){.is_set = from.is_set && (value != NULL || from.value == NULL),
                          .size = from.size,
                          .value = value};
}

static struct Argument* copy_of(const struct Object* kernel, cl_uint count) {
  struct Argument* copies = calloc(count + 1, sizeof *copies);
  for (cl_uint i = 0; copies != NULL && i < count && i < kernel->argument_count; ++i) {
    assign(&copies[i], kernel->arguments[i]);
  }
  return copies;
}

void prepare_objects(void) { pthread_atfork(lock, unlock, unlock); }

void note_made(const void* handle, enum ObjectKind kind) {
  lock();
  add(handle, kind);
  unlock();
}

void note_retained(const void* handle) {
  lock();
  struct Object* object = find(handle);
  if (object != NULL) ++object->references;
  unlock();
}

void note_released(const void* handle) {
  lock();
  struct Object* object = find(handle);
  if (object != NULL && --object->references == 0) forget(object);
  unlock();
}

struct KernelHistory* history_named(cl_program program, const char* name) {
  lock();
  struct Object* object = find_kind(program, object_program);
  if (object == NULL) object = add(program, object_program);
  struct KernelHistory* history = object != NULL ? object->history : NULL;
  while (history != NULL && strcmp(history->name, name) != 0) history = history->next;
  if (history == NULL && object != NULL) {
    history = calloc(1, sizeof *history + strlen(name) + 1);
    if (history != NULL) {
      memcpy(history->name, name, strlen(name) + 1);
      history->next = object->history;
      object->history = history;
    }
  }
  unlock();
  return history;
}

void clear_histories(cl_program program) {
  lock();
  const struct Object* object = find_kind(program, object_program);
  for (struct KernelHistory* at = object != NULL ? object->history : NULL; at != NULL;
       at = at->next) {
    at->was_made = false;
    at->has_enough_launches[0] = false;
    at->has_enough_launches[1] = false;
  }
  unlock();
}

void note_kernel(cl_kernel kernel, struct KernelHistory* history) {
  lock();
  struct Object* object = add(kernel, object_kernel);
  if (object != NULL) object->history = history;
  unlock();
}

void note_clone(cl_kernel clone, cl_kernel original) {
  lock();
  struct Object* object = add(clone, object_kernel);
  const struct Object* source = find_kind(original, object_kernel);
  if (object != NULL && source != NULL) {
    object->history = source->history;
    object->arguments = copy_of(source, source->argument_count);
    object->argument_count = object->arguments != NULL ? source->argument_count : 0;
  }
  unlock();
}

struct KernelHistory* history_of(cl_kernel kernel) {
  lock();
  const struct Object* object = find_kind(kernel, object_kernel);
  struct KernelHistory* history = object != NULL ? object->history : NULL;
  unlock();
  return history;
}

void note_argument(cl_kernel kernel, cl_uint index, struct Argument argument) {
  lock();
  struct Object* object = find_kind(kernel, object_kernel);
  if (object != NULL && index >= object->argument_count) {
    const cl_uint count = index + 16;
    struct Argument* more = realloc(object->arguments, count * sizeof *more);
    if (more != NULL) {
      memset(more + object->argument_count, 0, (count - object->argument_count) * sizeof *more);
      object->arguments = more;
      object->argument_count = count;
    }
  }
  if (object != NULL && index < object->argument_count) assign(&object->arguments[index], argument);
  unlock();
}

struct Argument* copy_arguments(cl_kernel kernel, cl_uint count) {
  lock();
  const struct Object* object = find_kind(kernel, object_kernel);
  struct Argument* copies = object != NULL ? copy_of(object, count) : NULL;
  for (cl_uint i = 0; copies != NULL && i < count; ++i) {
    if (copies[i].value == NULL || copies[i].size != sizeof(void*)) continue;
    const struct Object* named = find(*(void**)copies[i].value);
    if (named != NULL) copies[i].object = named->kind;
  }
  unlock();
  return copies;
}

void free_arguments(struct Argument* arguments, cl_uint count) {
  for (cl_uint i = 0; arguments != NULL && i < count; ++i) free(arguments[i].value);
  free(arguments);
}
