// Rescales vertices stored as halves, with a different rounding for each attribute.
kernel void rescale_vertices(global half *positions, global half *colours, global half *weights,
                             constant half *gains, float scale) {
  size_t id = get_global_id(0);
  float gain = vload_half(id & 3, gains) + scale;
  float3 position = vloada_half3(id, positions) * gain;
  float4 colour = vload_half4(id, colours);
  colour.xyz = mix(colour.xyz, position, 0.125f);
  vstorea_half3_rtz(position, id, positions);
  vstore_half4_rte(colour, id, colours);
  vstore_half_rtp(length(position), id, weights);
}
