  const cl_queue_properties on_device[] = {
      CL_QUEUE_PROPERTIES,
      CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT, 0};
  cl_uint most_queues = 0;
  clGetDeviceInfo(device, CL_DEVICE_MAX_ON_DEVICE_QUEUES, sizeof most_queues, &most_queues, NULL);
  if (most_queues > 0) {
    STEP(device_queue = clCreateCommandQueueWithProperties(context, device, on_device, &status));
  }
