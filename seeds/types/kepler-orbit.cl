// Solves Kepler's equation in double precision.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

double eccentric_anomaly(double mean, double eccentricity) {
  double anomaly = mean;
  for (int i = 0; i < 6; i++) {
    double error = anomaly - eccentricity * sin(anomaly) - mean;
    if (fabs(error) < 4.0 * DBL_EPSILON)
      break;
    anomaly -= error / (1.0 - eccentricity * cos(anomaly));
  }
  return anomaly;
}

kernel void orbit(global const float *eccentricities, global double3 *positions, global long *turns,
                  double time) {
  size_t id = get_global_id(0);
  double e = clamp((double)eccentricities[id], 0.1, 0.9);
  double anomaly = eccentric_anomaly(time + id, e);
  positions[id] = (double3)(cos(anomaly) - e, sqrt(1.0 - e * e) * sin(anomaly), 0.0);
  turns[id] = convert_long_sat_rtn(anomaly / (2.0 * M_PI));
}
