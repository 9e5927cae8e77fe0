package lazymeta.core;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import weka.core.Instance;

/**
 * Some queries. Either all come from outside, or each stands for a training row, which the model
 * then leaves out when it answers that query.
 */
public final class QueryRows {
  /** The place of a query that is no training row. */
  public static final int NEW = -1;

  private final List<Instance> rows;

  /** Null for rows from outside. */
  private final int[] places;

  private QueryRows(List<Instance> rows, int[] places) {
    this.rows = rows;
    this.places = places;
  }

  /** Rows from outside. */
  public static QueryRows of(List<Instance> rows) {
    return new QueryRows(rows, null);
  }

  /** One row from outside. */
  public static QueryRows of(Instance row) {
    return of(List.of(row));
  }

  /** Rows that stand for the training rows at these places. */
  public static QueryRows leftOut(List<Instance> rows, int[] places) {
    return new QueryRows(rows, places);
  }

  /** Their values. */
  public List<Instance> rows() {
    return rows;
  }

  /** Their number. */
  public int size() {
    return rows.size();
  }

  /** The values of one. */
  public Instance get(int index) {
    return rows.get(index);
  }

  /** The place in the training set that one stands for, or {@link #NEW}. */
  public int place(int index) {
    return places == null ? NEW : places[index];
  }

  /** Those from the first index up to the second. */
  public QueryRows part(int from, int to) {
    return new QueryRows(
        rows.subList(from, to), places == null ? null : Arrays.copyOfRange(places, from, to));
  }

  /** Just one. */
  public QueryRows one(int index) {
    return part(index, index + 1);
  }

  /** The same queries with other values. */
  public QueryRows with(List<Instance> others) {
    return new QueryRows(others, places);
  }

  /**
   * Altered copies. {@code sources} gives for each the index of the query that it was made from.
   */
  public QueryRows variants(List<Instance> copies, IntStream sources) {
    return new QueryRows(copies, places == null ? null : sources.map(this::place).toArray());
  }

  /** Their places as {@link Dataset#exclusion}s, or null. */
  public int[] exclusions() {
    return places == null
        ? null
        : Arrays.stream(places).map(place -> Dataset.exclusion(place, false)).toArray();
  }

  int[] places() {
    return places;
  }
}
