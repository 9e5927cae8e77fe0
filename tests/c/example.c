#include <stdio.h>

#include "lazymeta.h"

static void print_set(void *out, const LazymetaLocalSet *set) {
  for (size_t i = 0; i < set->selected; i++) {
    fprintf(out, "row %u: %u times\n", set->rows[i], set->copies[i]);
  }
}

int main() {
  LazymetaRows rows = {.count = 4, .values = (double[]){0, 1, 2, 10}};
  LazymetaRows query = {.count = 1, .values = (double[]){0.25}};
  LazymetaModel *model;
  int failed = lazymeta_create("{\"attributes\": [\"numeric\"]}", &rows, &model) ||
               lazymeta_select(model, &query, "[{\"extent\": {\"radius\": 0.2}}]", print_set, stdout);
  if (failed) {
    fprintf(stderr, "%s\n", lazymeta_last_error());
  }
  lazymeta_free(model);
  return failed;
}
