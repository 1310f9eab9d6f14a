// Computes the edit distance between short words, giving up once it passes a limit.
#define LENGTH 5

kernel void edit_distance(global const uchar *words, constant uchar *pattern, global int *distances,
                          uchar limit) {
  global const uchar *word = words + LENGTH * get_global_id(0);
  int row[LENGTH + 1];
#pragma unroll
  for (int j = 0; j <= LENGTH; j++)
    row[j] = j;
  int best = 0;
  for (int i = 0; i < LENGTH && best <= limit; i++) {
    int diagonal = row[0]++;
    best = row[0];
#pragma unroll 2
    for (int j = 1; j <= LENGTH; j++) {
      int above = row[j];
      row[j] = word[i] == pattern[j - 1] ? diagonal : 1 + min(diagonal, min(above, row[j - 1]));
      diagonal = above;
      best = min(best, row[j]);
    }
  }
  distances[get_global_id(0)] = best > limit ? -1 : row[LENGTH];
}
