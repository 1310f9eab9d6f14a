  STEP({{^helpers}}cl_kernel {{/helpers}}kernel = clCreateKernel(program, {{name}}, &status));
  const size_t {{sizes}};
{{^load}}
  STEP(cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status));
{{#arguments}}
{{item}}
{{/arguments}}
{{#checks_output}}
  FILE *output = tmpfile();
  if (!output || dup2(fileno(output), STDOUT_FILENO) < 0) err(2, "redirecting stdout");
{{/checks_output}}
  STEP(status = clEnqueueNDRangeKernel(queue, kernel, {{range}}, 0, NULL, NULL));
  STEP(status = clFinish(queue));
{{#check}}
{{check}}
{{/check}}
{{#releases}}
  STEP(status = clReleaseCommandQueue(queue));
{{/releases}}
{{/load}}
{{#load}}
  const cl_command_queue_properties order = {{order}};
  cl_command_queue queues[{{queues}}];
  cl_event events[{{launch_count}}];
  for (int i = 0; i < {{launch_count}}; i++) { /* The host waits only when all are enqueued. */
    if (i < {{queues}}) {
      STEP(queues[i] = clCreateCommandQueue(context, device, order, &status));
    }
    cl_command_queue queue = queues[i % {{queues}}];
{{#arguments}}
  {{item}}
{{/arguments}}
    STEP(status = clEnqueueNDRangeKernel(queue, kernel, {{range}}, 0, NULL, &events[i]));
    STEP(status = clFlush(queue));
  }
  for (int i = 0; i < {{queues}}; i++) {
{{^release_early}}
    STEP(status = clFinish(queues[i]));
{{/release_early}}
{{#releases}}
    STEP(status = clReleaseCommandQueue(queues[i]));
{{/releases}}
  }
{{/load}}
{{#keeps_objects}}
  while (object_count > 0) {
    STEP(status = clReleaseMemObject(objects[--object_count]));
  }
{{/keeps_objects}}
{{#releases}}
  STEP(status = clReleaseKernel(kernel));
{{/releases}}
{{#releases_in_flight}}
  STEP(status = clReleaseProgram(program));
{{/releases_in_flight}}
{{#load}}
  STEP(status = clWaitForEvents({{launch_count}}, events));
{{/load}}
