// Evaluates one neuron in half precision.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

half leaky(half x) {
  return x > (half)0.0f ? x : x * (half)0.125f;
}

__kernel void neuron(__global const half4 *inputs, __global const half4 *weights,
                     __global half *outputs, float bias) {
  size_t id = get_global_id(0);
  half4 sum = (half4)((half)bias);
  for (int i = 0; i < 3; i++) {
    sum = fma(inputs[3 * id + i], weights[i], sum);
  }
  half2 pair = sum.lo + sum.hi;
  outputs[id] = leaky(pair.x + pair.y);
}
