// Prints the kernel's answers, which CApiTest compares with those that Java gets.
//
// Usage: answers SETTINGS NEIGHBOURHOODS K < rows
// The input holds the training rows, then the queries. Each starts with the count of a
// LazymetaRows and the lengths of its three arrays, and goes on with those arrays.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lazymeta.h"

static void fail(const char *why) {
  fprintf(stderr, "%s\n", why);
  exit(EXIT_FAILURE);
}

static void *read_array(size_t length, size_t size, const char *format) {
  char *items = length ? calloc(length, size) : nullptr;
  for (size_t i = 0; i < length; i++) {
    if (!items || scanf(format, items + i * size) != 1) {
      fail("cannot read an array");
    }
  }
  return items;
}

static LazymetaRows read_rows() {
  LazymetaRows rows;
  size_t values, ends, attributes;
  if (scanf("%zu %zu %zu %zu", &rows.count, &values, &ends, &attributes) != 4) {
    fail("cannot read the lengths");
  }
  rows.values = read_array(values, sizeof(double), "%lf");
  rows.ends = read_array(ends, sizeof(uint32_t), "%" SCNu32);
  rows.attributes = read_array(attributes, sizeof(uint32_t), "%" SCNu32);
  return rows;
}

static void free_rows(LazymetaRows rows) {
  free((void *)rows.values);
  free((void *)rows.ends);
  free((void *)rows.attributes);
}

static void print_neighbours(void *out, size_t query, const LazymetaNeighbour *near, size_t count) {
  fprintf(out, "nearest %zu:", query);
  for (size_t i = 0; i < count; i++) {
    uint64_t bits;
    memcpy(&bits, &near[i].sum, sizeof bits);
    fprintf(out, " %" PRIu32 "@%" PRIx64, near[i].row, bits);
  }
  fputc('\n', out);
}

static void print_set(void *out, const LazymetaLocalSet *set) {
  fprintf(out, "set %zu %zu:", set->query, set->neighbourhood);
  for (size_t i = 0; i < set->selected; i++) {
    fprintf(out, " %" PRIu32 "x%" PRIu32, set->rows[i], set->copies[i]);
  }
  for (size_t i = 0; i < set->entries; i++) {
    fprintf(out, " %" PRIu32, set->rows[set->order[i]]);
  }
  fputc('\n', out);
}

static void check(LazymetaStatus status) {
  if (status != LAZYMETA_STATUS_OK) {
    fail(lazymeta_last_error());
  }
}

int main(int argc, char **argv) {
  if (argc != 4) {
    fail("usage: answers SETTINGS NEIGHBOURHOODS K < rows");
  }
  LazymetaModel *model;
  LazymetaRows training = read_rows();
  check(lazymeta_create(argv[1], &training, &model));
  // The model has its own copy.
  free_rows(training);

  LazymetaRows queries = read_rows();
  check(lazymeta_nearest(model, &queries, strtoul(argv[3], nullptr, 10), print_neighbours, stdout));
  check(lazymeta_select(model, &queries, argv[2], print_set, stdout));
  free_rows(queries);
  lazymeta_free(model);
  return EXIT_SUCCESS;
}
