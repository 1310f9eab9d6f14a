// Grades an image with settings passed as padded structs between small scalars.
typedef struct {
  char invert;
  float gain;
  short lift;
} Grade;

typedef struct {
  uchar channel;
  float3 weights;
  long tag;
} Probe;

float4 apply_grade(float4 pixel, Grade grade) {
  pixel = pixel * grade.gain + grade.lift / 256.0f;
  return grade.invert ? 1.0f - pixel : pixel;
}

__kernel void grade_image(char shift, Grade grade, __read_only image2d_t source, sampler_t sampler,
                          ushort row, Probe probe, __global float *readings, __global long *tags) {
  size_t id = get_global_id(0);
  float2 at = (float2)((float)id + shift, (float)row);
  float4 graded = apply_grade(read_imagef(source, sampler, at), grade);
  readings[id] = probe.channel ? graded.w : dot(graded.xyz, probe.weights);
  tags[id] = probe.tag ^ shift;
}
