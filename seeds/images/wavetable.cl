// Plays a looping wavetable under an envelope, into a 1-D image.
constant sampler_t looping = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;

kernel void play_wavetable(read_only image1d_t table, read_only image1d_buffer_t envelope,
                           write_only image1d_t sound, uchar pitch) {
  int t = get_global_id(0);
  if (t >= min(get_image_width(sound), get_image_width(envelope)))
    return;
  float4 sample = 0.0f;
  for (int harmonic = 1; harmonic <= 3; harmonic++) {
    sample += read_imagef(table, looping, t * harmonic * (pitch / 64.0f)) / (float)harmonic;
  }
  write_imagef(sound, t, sample * read_imagef(envelope, t));
}
