/* The C API of the LazyMeta core. SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef LAZYMETA_H
#define LAZYMETA_H

/* Generated from src/bridge/c by cbindgen. `./dev cHeader` writes it anew. */

#include <stddef.h>
#include <stdint.h>

// How a call ended. After a failure, `lazymeta_last_error` tells more.
typedef enum LazymetaStatus {
  // The call succeeded.
  LAZYMETA_STATUS_OK = 0,
  // A pointer is null, or a document or the shape of an argument makes no sense.
  LAZYMETA_STATUS_INVALID = 1,
  // A value in a row has no distance, such as an infinite one.
  LAZYMETA_STATUS_BAD_VALUE = 2,
  // The system refused an allocation.
  LAZYMETA_STATUS_OUT_OF_MEMORY = 3,
  // A bug in the core.
  LAZYMETA_STATUS_INTERNAL = 4,
} LazymetaStatus;

// A fitted blend with its training rows, ready for queries from any number of threads.
typedef struct LazymetaBlend LazymetaBlend;

// Training rows, ready for queries from any number of threads.
typedef struct LazymetaModel LazymetaModel;

// Training rows or queries. A missing value is NaN. An empty array may be null.
typedef struct LazymetaRows {
  // The number of rows.
  size_t count;
  // Every value of dense rows, or the stored values of sparse ones, row after row.
  const double *values;
  // Where each sparse row ends in `values`. Null for dense rows.
  const uint32_t *ends;
  // The attribute of each value, ascending within a sparse row. Null for dense rows.
  const uint32_t *attributes;
} LazymetaRows;

// A training row near a query.
typedef struct LazymetaNeighbour {
  // The row's number, from 0.
  uint32_t row;
  // The distance before any root is taken, on which ties are decided.
  double sum;
} LazymetaNeighbour;

// Receives the neighbours of one query, which live until it returns.
typedef void (*LazymetaNeighboursCallback)(void *context,
                                           size_t query,
                                           const struct LazymetaNeighbour *neighbours,
                                           size_t count);

// The training set of one local model.
typedef struct LazymetaLocalSet {
  // The query's number, from 0.
  size_t query;
  // The neighbourhood's place in the document, from 0.
  size_t neighbourhood;
  // The length of `rows` and `copies`. With 0, a model of all training rows should answer.
  size_t selected;
  // The selected rows, ascending.
  const uint32_t *rows;
  // How often each of them counts.
  const uint32_t *copies;
  // The length of `order`.
  size_t entries;
  // The seeded order in which a learner gets the rows, as positions in `rows`.
  const uint32_t *order;
} LazymetaLocalSet;

// Receives one local set, which lives until it returns.
typedef void (*LazymetaLocalSetCallback)(void *context, const struct LazymetaLocalSet *set);

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Copies the training rows into a new `*model`, which is null after a failure.
//
// # Safety
//
// Each pointer is null or valid. `settings`, a JSON document, ends with a NUL. The arrays of
// `rows` are as long as its fields and the settings say.
enum LazymetaStatus lazymeta_create(const char *settings,
                                    const struct LazymetaRows *rows,
                                    struct LazymetaModel **model);

// Gives `receive` each query's `k` nearest rows and all that tie with the k-th: nearest first,
// and ties in row order. It is called in query order on this thread, and not at all on a failure.
//
// # Safety
//
// Each pointer is null or valid, and the arrays of `queries` are as long as its fields and the
// settings say. `receive` returns normally. `context` is only passed on.
enum LazymetaStatus lazymeta_nearest(const struct LazymetaModel *model,
                                     const struct LazymetaRows *queries,
                                     size_t k,
                                     LazymetaNeighboursCallback receive,
                                     void *context);

// Gives `receive` the local sets of each query in turn, one for each neighbourhood. It is called
// on this thread, and not at all on a failure.
//
// # Safety
//
// As for `lazymeta_nearest`. `neighbourhoods`, a JSON document, ends with a NUL.
enum LazymetaStatus lazymeta_select(const struct LazymetaModel *model,
                                    const struct LazymetaRows *queries,
                                    const char *neighbourhoods,
                                    LazymetaLocalSetCallback receive,
                                    void *context);

// Why this thread's latest failed call failed, in UTF-8; empty if none has. The text lives until
// the thread's next failure or its end.
const char *lazymeta_last_error(void);

// Frees a model. Null is ignored.
//
// # Safety
//
// `model` comes from `lazymeta_create`, and no other call uses it now or later.
void lazymeta_free(struct LazymetaModel *model);

// Copies the training rows and fits a new `*blend` to them, which is null after a failure. The
// settings name the class. `weights` may be null, and then all rows weigh the same.
//
// # Safety
//
// As for `lazymeta_create`. `weights` has one for each row. `options`, a JSON document, ends with
// a NUL.
enum LazymetaStatus lazymeta_blend_fit(const char *settings,
                                       const struct LazymetaRows *rows,
                                       const double *weights,
                                       const char *options,
                                       struct LazymetaBlend **blend);

// Writes each query's answer in turn: a probability for each label, or one number. `length` is
// the room in `answers`, and must be just that. Nothing is written on a failure.
//
// # Safety
//
// Each pointer is null or valid. The arrays of `queries` are as long as its fields and the
// settings say, and `answers` has room for `length` numbers.
enum LazymetaStatus lazymeta_blend_predict(const struct LazymetaBlend *blend,
                                           const struct LazymetaRows *queries,
                                           double *answers,
                                           size_t length);

// Frees a blend. Null is ignored.
//
// # Safety
//
// `blend` comes from `lazymeta_blend_fit`, and no other call uses it now or later.
void lazymeta_blend_free(struct LazymetaBlend *blend);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* LAZYMETA_H */
