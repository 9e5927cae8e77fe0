#include <math.h>
#include <stdio.h>

#include "lazymeta.h"

int main() {
  double values[30][2];
  for (int x = 0; x < 30; x++) {
    values[x][0] = x;
    values[x][1] = x / 10;
  }
  const char *settings = "{\"attributes\": [\"numeric\", \"ignored\"],"
                         " \"class\": {\"attribute\": 1, \"labels\": 3}}";
  LazymetaRows rows = {.count = 30, .values = values[0]};
  LazymetaRows query = {.count = 1, .values = (double[]){12.5, NAN}};
  LazymetaBlend *blend;
  double p[3];
  int failed = lazymeta_blend_fit(settings, &rows, nullptr, "{}", &blend) ||
               lazymeta_blend_predict(blend, &query, p, 3);
  if (failed) {
    fprintf(stderr, "%s\n", lazymeta_last_error());
  } else {
    printf("%.9f %.9f %.9f\n", p[0], p[1], p[2]);
  }
  lazymeta_blend_free(blend);
  return failed;
}
