#include "capture/layer/launches.h"

#include <stdlib.h>
#include <time.h>

#include "capture/layer/connection.h"
#include "capture/layer/memory.h"

// A launch may depend on something that the application does only after enqueuing it, such as
// setting a user event or flushing another queue. So the waits for those are limited. The reads of
// its data are not: one blocks behind whatever another thread has just put in the same queue.
static const double patient_seconds = 10;
static const double seconds_with_user_events = 0.25;
static _Atomic int unset_user_events;
// The queue may not advance until the callback has returned.
static _Thread_local bool is_in_callback;

struct Launch {
  cl_command_queue queue;
  cl_kernel kernel;
  cl_uint dimensions;
  const size_t *offset, *global, *local;
  cl_uint wait_count;
  const cl_event* waits;

  int connection;
  bool is_recorded;
  struct KernelHistory* history;
  cl_uint argument_count;
  struct Argument* arguments;
};

static double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static bool completes(cl_event event, double deadline) {
  cl_command_queue queue = NULL;
  driver->clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof(cl_command_queue), (void*)&queue,
                         NULL);
  if (queue != NULL) driver->clFlush(queue);
  for (;;) {
    cl_int status = CL_INVALID_EVENT;
    driver->clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    if (status <= CL_COMPLETE || seconds_now() > deadline) return status == CL_COMPLETE;
    nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
  }
}

// Each further launch of the kernel could stall the application for as long.
static void give_up_kernel(const struct Launch* launch) {
  launch->history->has_enough_launches[0] = true;
  launch->history->has_enough_launches[1] = true;
}

// Waits for all that the launch would wait for. Returns why it gave up, or null.
static const char* wait_until_ready(const struct Launch* launch) {
  if (is_in_callback) return "it is launched from an event's callback";
  const bool may_need_host = unset_user_events > 0;
  const double deadline =
      seconds_now() + (may_need_host ? seconds_with_user_events : patient_seconds);
  cl_event marker = NULL;
  bool is_ready = driver->clEnqueueMarker(launch->queue, &marker) == CL_SUCCESS;
  for (cl_uint i = 0; is_ready && launch->waits != NULL && i < launch->wait_count; ++i) {
    is_ready = completes(launch->waits[i], deadline);
  }
  is_ready = is_ready && completes(marker, deadline);
  if (marker != NULL) driver->clReleaseEvent(marker);
  if (is_ready) return NULL;
  if (may_need_host) return "it waits for a user event";
  give_up_kernel(launch);
  return "the commands before it did not finish in time";
}

static bool send_contents(const struct Launch* launch, const char* key) {
  for (cl_uint i = 0; i < launch->argument_count; ++i) {
    if (launch->arguments[i].object != object_memory) continue;
    const struct CapturedArgument described = describe_argument(&launch->arguments[i]);
    void* bytes = read_memory(launch->queue, *(cl_mem*)launch->arguments[i].value, &described);
    if (bytes == NULL) return false;
    send_bytes(launch->connection, key, bytes, described.bytes);
    free(bytes);
  }
  return true;
}

static void send_sizes(const struct Launch* launch, const char* key, const size_t* sizes) {
  if (sizes != NULL) send_bytes(launch->connection, key, sizes, launch->dimensions * sizeof *sizes);
}

static enum CaptureAnswer offer(struct Launch* launch, const char* name, bool has_offset) {
  cl_program program = NULL;
  driver->clGetKernelInfo(launch->kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), (void*)&program,
                          NULL);
  driver->clGetKernelInfo(launch->kernel, CL_KERNEL_NUM_ARGS, sizeof(cl_uint),
                          &launch->argument_count, NULL);
  launch->arguments = copy_arguments(launch->kernel, launch->argument_count);
  launch->connection = launch->arguments != NULL ? connection_open() : -1;
  if (launch->connection < 0) return capture_no_more_launches;
  send_handle(launch->connection, "program", program);
  send_text(launch->connection, "kernel", name);
  send_sizes(launch, "offset", has_offset ? launch->offset : NULL);
  send_sizes(launch, "global", launch->global);
  send_sizes(launch, "local", launch->local);
  for (cl_uint i = 0; i < launch->argument_count; ++i) {
    const struct Argument* argument = &launch->arguments[i];
    const struct CapturedArgument described = describe_argument(argument);
    send_bytes(launch->connection, "argument", &described, sizeof described);
    if (described.kind == captured_value) {
      send_bytes(launch->connection, "value", argument->value, argument->size);
    }
  }
  return send_offer(launch->connection);
}

static void begin_launch(struct Launch* launch) {
  launch->connection = -1;
  struct KernelHistory* history = history_of(launch->kernel);
  if (history == NULL || launch->dimensions > 3) return;
  launch->history = history;
  bool has_offset = false;
  for (cl_uint i = 0; launch->offset != NULL && i < launch->dimensions; ++i) {
    has_offset |= launch->offset[i] != 0;
  }
  if (history->has_enough_launches[has_offset]) return;
  const enum CaptureAnswer answer = offer(launch, history->name, has_offset);
  if (answer == capture_no_more_launches) history->has_enough_launches[has_offset] = true;
  if (answer == capture_wanted) {
    const char* obstacle = wait_until_ready(launch);
    if (obstacle == NULL && !send_contents(launch, "before"))
      obstacle = "its data could not be read";
    if (obstacle != NULL) send_text(launch->connection, "skipped", obstacle);
    launch->is_recorded = obstacle == NULL;
  }
  send_enter(launch->connection, "clEnqueueNDRangeKernel");
}

// `done` is the event of a recorded launch. The application gets it if it asked for `event`.
static cl_int end_launch(const struct Launch* launch, cl_int code, cl_event done, cl_event* event) {
  if (launch->is_recorded && code != CL_SUCCESS) {
    send_text(launch->connection, "skipped", "the driver refused it");
  } else if (launch->is_recorded) {
    if (completes(done, seconds_now() + patient_seconds)) {
      send_contents(launch, "after");
    } else {
      give_up_kernel(launch);
    }
    if (event != NULL) {
      *event = done;
    } else {
      driver->clReleaseEvent(done);
    }
  }
  free_arguments(launch->arguments, launch->argument_count);
  send_leave(launch->connection, NULL);
  return code;
}

cl_int enqueue_kernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                      const size_t* offset, const size_t* global, const size_t* local,
                      cl_uint wait_count, const cl_event* waits, cl_event* event) {
  struct Launch launch = {.queue = queue,
                          .kernel = kernel,
                          .dimensions = dimensions,
                          .offset = offset,
                          .global = global,
                          .local = local,
                          .wait_count = wait_count,
                          .waits = waits};
  begin_launch(&launch);
  cl_event done = NULL;
  const cl_int code =
      driver->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, wait_count,
                                     waits, launch.is_recorded ? &done : event);
  return end_launch(&launch, code, done, event);
}

cl_int enqueue_task(cl_command_queue queue, cl_kernel kernel, cl_uint wait_count,
                    const cl_event* waits, cl_event* event) {
  const size_t one = 1;
  struct Launch launch = {.queue = queue,
                          .kernel = kernel,
                          .dimensions = 1,
                          .global = &one,
                          .local = &one,
                          .wait_count = wait_count,
                          .waits = waits};
  begin_launch(&launch);
  cl_event done = NULL;
  const cl_int code =
      driver->clEnqueueTask(queue, kernel, wait_count, waits, launch.is_recorded ? &done : event);
  return end_launch(&launch, code, done, event);
}

struct EventCallback {
  void (*notify)(cl_event, cl_int, void*);
  void* data;
};

// The driver calls this exactly once for each callback.
static void run_event_callback(cl_event event, cl_int status, void* wrapped) {
  const struct EventCallback callback = *(struct EventCallback*)wrapped;
  free(wrapped);
  const bool was_in_callback = is_in_callback;
  is_in_callback = true;
  callback.notify(event, status, callback.data);
  is_in_callback = was_in_callback;
}

cl_int set_event_callback(cl_event event, cl_int status, void (*notify)(cl_event, cl_int, void*),
                          void* data) {
  struct EventCallback* callback = notify != NULL ? malloc(sizeof *callback) : NULL;
  if (callback == NULL) return driver->clSetEventCallback(event, status, notify, data);
  *callback = (struct EventCallback){notify, data};
  const cl_int code = driver->clSetEventCallback(event, status, run_event_callback, callback);
  if (code != CL_SUCCESS) free(callback);
  return code;
}

cl_event create_user_event(cl_context context, cl_int* code) {
  cl_event event = driver->clCreateUserEvent(context, code);
  if (event != NULL) ++unset_user_events;
  return event;
}

cl_int set_user_event(cl_event event, cl_int status) {
  const cl_int code = driver->clSetUserEventStatus(event, status);
  if (code == CL_SUCCESS) --unset_user_events;
  return code;
}
