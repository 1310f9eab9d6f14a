// Prices European call options with the Black-Scholes formula.
float normal_cdf(float x) {
  return 0.5f * erfc(-x * M_SQRT1_2_F);
}

kernel void price_calls(global const float2 *contracts, global float2 *prices, float rate,
                        float volatility) {
  size_t id = get_global_id(0);
  float spot = fmax(contracts[id].x, 1.0f);
  float years = fmax(contracts[id].y, 0.25f);
  float sigma = fabs(volatility) + 0.05f;
  float spread = sigma * sqrt(years);
  float d = (log(spot / 100.0f) + fma(0.5f, pown(sigma, 2), rate) * years) / spread;
  float discounted = 100.0f * exp(-rate * years);
  float call = spot * normal_cdf(d) - discounted * normal_cdf(d - spread);
  prices[id] = (float2)(call, fdim(spot, discounted));
}
