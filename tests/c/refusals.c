// Each mistake of a caller gets a status and a message, and leaves the model usable.

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "lazymeta.h"

#define ROWS(...) (&(LazymetaRows){__VA_ARGS__})
#define CHECK(condition) check(__LINE__, condition)
#define REFUSED(call, status, words) \
  CHECK((call) == LAZYMETA_STATUS_##status && strstr(lazymeta_last_error(), words))

static const char DENSE[] = "{\"attributes\": [\"numeric\", {\"nominal\": 2}]}";
static const char SPARSE[] = "{\"attributes\": [\"numeric\", \"numeric\"], \"sparse\": true}";
static const char WITHIN[] = "[{\"extent\": {\"radius\": 0.5}}]";
static const double VALUES[] = {0, 0, 1, 1};
static const uint32_t ENDS[] = {2};
static const LazymetaRows TWO = {.count = 2, .values = VALUES};

static int failures;
static int answers;

static void check(int line, int holds) {
  if (!holds) {
    fprintf(stderr, "line %d fails; the last error is: %s\n", line, lazymeta_last_error());
    failures++;
  }
}

static void on_near(void *context, size_t query, const LazymetaNeighbour *near, size_t count) {
  CHECK(!context && count == 1 && near->row == query && near->sum == 0);
  answers++;
}

static void on_set(void *context, const LazymetaLocalSet *set) {
  CHECK(!context && set->selected == 1 && set->rows[0] == set->query);
  answers++;
}

static LazymetaStatus create(const char *settings, const LazymetaRows *rows) {
  // Any address, to see that a failure clears it.
  LazymetaModel *model = (LazymetaModel *)&model;
  LazymetaStatus status = lazymeta_create(settings, rows, &model);
  CHECK((status == LAZYMETA_STATUS_OK) == (model != nullptr));
  lazymeta_free(model);
  return status;
}

static void bad_settings() {
  REFUSED(lazymeta_create(DENSE, &TWO, nullptr), INVALID, "`model` is null");
  REFUSED(create(nullptr, &TWO), INVALID, "`settings` is null");
  REFUSED(create("\xff", &TWO), INVALID, "not UTF-8");
  REFUSED(create("{}", &TWO), INVALID, "attributes");
  REFUSED(create("{\"a\\u0000b\": 1}", &TWO), INVALID, "unknown field `a\\0b`");
  REFUSED(create("{\"attributes\": [\"numeric\"], \"rules\": \"weka\"}", &TWO), INVALID, "rules");
}

static void bad_rows() {
  REFUSED(create(DENSE, nullptr), INVALID, "`rows` is null");
  REFUSED(create(DENSE, ROWS(.count = 1)), INVALID, "`values` is null");
  REFUSED(create(DENSE, ROWS(.count = SIZE_MAX, .values = VALUES)), INVALID, "that long");
  REFUSED(create(DENSE, ROWS(.count = 1, .values = VALUES, .ends = ENDS)), INVALID, "sparse");
  REFUSED(create(DENSE, ROWS(.count = 1, .values = (double[]){0, 2})), BAD_VALUE, "2 labels");
  REFUSED(create(SPARSE, &TWO), INVALID, "`ends` is null");
  REFUSED(create(SPARSE, ROWS(1, VALUES, ENDS, nullptr)), INVALID, "`attributes` is null");
  REFUSED(create(SPARSE, ROWS(1, VALUES, ENDS, (uint32_t[]){0, 2})), INVALID, "below 2");
  CHECK(create(DENSE, ROWS(.count = 0)) == LAZYMETA_STATUS_OK);
  CHECK(create(SPARSE, ROWS(.count = 1, .ends = (uint32_t[]){0})) == LAZYMETA_STATUS_OK);
}

static void bad_queries(const LazymetaModel *model) {
  const LazymetaRows *infinite = ROWS(.count = 2, .values = (double[]){0, 0, INFINITY, 0});
  REFUSED(lazymeta_nearest(nullptr, &TWO, 1, on_near, nullptr), INVALID, "`model` is null");
  REFUSED(lazymeta_nearest(model, nullptr, 1, on_near, nullptr), INVALID, "`queries` is null");
  REFUSED(lazymeta_nearest(model, &TWO, 1, nullptr, nullptr), INVALID, "`receive` is null");
  REFUSED(lazymeta_nearest(model, &TWO, 0, on_near, nullptr), INVALID, "at least 1");
  REFUSED(lazymeta_nearest(model, infinite, 1, on_near, nullptr), BAD_VALUE, "row 1, attribute 0");
  REFUSED(lazymeta_select(nullptr, &TWO, WITHIN, on_set, nullptr), INVALID, "`model` is null");
  REFUSED(lazymeta_select(model, nullptr, WITHIN, on_set, nullptr), INVALID, "`queries` is null");
  REFUSED(lazymeta_select(model, &TWO, nullptr, on_set, nullptr), INVALID, "`neighbourhoods` is null");
  REFUSED(lazymeta_select(model, &TWO, WITHIN, nullptr, nullptr), INVALID, "`receive` is null");
  REFUSED(lazymeta_select(model, &TWO, "[{}]", on_set, nullptr), INVALID, "missing field `extent`");
  CHECK(lazymeta_select(model, &TWO, "[]", on_set, nullptr) == LAZYMETA_STATUS_OK);
  CHECK(answers == 0);
}

static void bad_blends() {
  const char *numeric = "{\"attributes\": [\"numeric\", \"ignored\"], \"class\": {\"attribute\": 1}}";
  const char *labelled = "{\"attributes\": [\"numeric\", \"ignored\"],"
                         " \"class\": {\"attribute\": 1, \"labels\": 2}}";
  const char *counted = "{\"attributes\": [\"numeric\", \"numeric\"], \"class\": {\"attribute\": 1}}";
  const LazymetaRows *third_label = ROWS(.count = 1, .values = (double[]){0, 2});
  LazymetaBlend *blend;
  double found[2];
  REFUSED(lazymeta_blend_fit(numeric, &TWO, nullptr, "{}", nullptr), INVALID, "`blend` is null");
  REFUSED(lazymeta_blend_fit(DENSE, &TWO, nullptr, "{}", &blend), INVALID, "no class");
  REFUSED(lazymeta_blend_fit(counted, &TWO, nullptr, "{}", &blend), INVALID, "ignored");
  REFUSED(lazymeta_blend_fit(labelled, third_label, nullptr, "{}", &blend), BAD_VALUE, "2 labels");
  REFUSED(lazymeta_blend_fit(numeric, &TWO, (double[]){1, -1}, "{}", &blend), INVALID, "weight");
  REFUSED(lazymeta_blend_fit(numeric, &TWO, nullptr, "{\"members\": 0}", &blend), INVALID, "1 member");
  CHECK(blend == nullptr);
  CHECK(lazymeta_blend_fit(numeric, &TWO, nullptr, "{}", &blend) == LAZYMETA_STATUS_OK);
  REFUSED(lazymeta_blend_predict(nullptr, &TWO, found, 2), INVALID, "`blend` is null");
  REFUSED(lazymeta_blend_predict(blend, &TWO, nullptr, 2), INVALID, "`answers` is null");
  REFUSED(lazymeta_blend_predict(blend, &TWO, found, 1), INVALID, "take 2 numbers");
  CHECK(lazymeta_blend_predict(blend, &TWO, found, 2) == LAZYMETA_STATUS_OK);
  lazymeta_blend_free(blend);
}

int main() {
  CHECK(*lazymeta_last_error() == '\0');
  bad_settings();
  bad_rows();
  bad_blends();

  LazymetaModel *model;
  CHECK(lazymeta_create(DENSE, &TWO, &model) == LAZYMETA_STATUS_OK);
  bad_queries(model);
  CHECK(lazymeta_nearest(model, &TWO, 1, on_near, nullptr) == LAZYMETA_STATUS_OK);
  CHECK(lazymeta_select(model, &TWO, WITHIN, on_set, nullptr) == LAZYMETA_STATUS_OK);
  CHECK(answers == 4);
  lazymeta_free(model);
  return failures != 0;
}
