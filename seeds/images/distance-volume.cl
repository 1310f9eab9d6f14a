// Writes the distance to a sphere down one column of a volume.
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable

kernel void distance_volume(write_only image3d_t volume, float4 sphere) {
  int4 at = (int4)((int)get_global_id(0), 0, 0, 0);
  if (at.x >= get_image_width(volume))
    return;
  for (at.z = 0; at.z < get_image_depth(volume); at.z++) {
    float3 gap = convert_float3(at.xyz) - sphere.xyz;
    write_imagef(volume, at, (float4)(gap, length(gap) - sphere.w));
  }
}
