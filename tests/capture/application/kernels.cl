typedef struct { int factor; float unused; } Scale;

kernel void add(global int* out, global const int* in, global const int* part, global int* none,
                Scale scale, local int* scratch) {
  const size_t id = get_global_id(0);
  scratch[get_local_id(0)] = none ? *none : part[id];
  out[id] = in[id] + scale.factor * scratch[get_local_id(0)];
}

kernel void shift(read_only image2d_t in, write_only image2d_t out, sampler_t sampler) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  const float2 from = (convert_float2(at) + 1.5f) / convert_float2(get_image_dim(in));
  write_imagef(out, at, read_imagef(in, sampler, from));
}

kernel void gated(global int* out) { out[get_global_id(0)] += 1; }
kernel void twice(global int* out) { out[get_global_id(0)] *= 2; }
kernel void large(global int* out) { out[get_global_id(0)] = 0; }

kernel void nearest(global int* out) {
  const size_t id = get_global_id(0);
  out[id] = rint(out[id] * 0.5f);
}

kernel void racy(global int* out) {
  out[get_global_id(0) / 2] += 1;
}

kernel void chained(global int* out) { out[get_global_id(0)] += 2; }
