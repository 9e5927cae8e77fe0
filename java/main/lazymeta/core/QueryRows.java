package lazymeta.core;

import java.util.Arrays;
import java.util.List;
import weka.core.Instance;

/**
 * A batch of queries. Either all are new rows, or each stands for a training row, which the model
 * leaves out when it answers that query.
 */
public final class QueryRows {
  /** The place of a query that is no training row. */
  public static final int NEW = -1;

  private final List<Instance> rows;

  /** For each query, the training row that it stands for. Null for new rows. */
  private final int[] places;

  private QueryRows(List<Instance> rows, int[] places) {
    this.rows = rows;
    this.places = places;
  }

  /** New rows, which are not in the training set. */
  public static QueryRows of(List<Instance> rows) {
    return new QueryRows(rows, null);
  }

  /** One new row. */
  public static QueryRows of(Instance row) {
    return of(List.of(row));
  }

  /** Rows that stand for the training rows at these places. */
  public static QueryRows leftOut(List<Instance> rows, int[] places) {
    return new QueryRows(rows, places);
  }

  /** The queries as WEKA rows. */
  public List<Instance> rows() {
    return rows;
  }

  /** The number of queries. */
  public int size() {
    return rows.size();
  }

  /** One query as a WEKA row. */
  public Instance get(int index) {
    return rows.get(index);
  }

  /** The index of the training row that a query stands for, or {@link #NEW}. */
  public int place(int index) {
    return places == null ? NEW : places[index];
  }

  /** The queries from the first index up to the second. */
  public QueryRows part(int from, int to) {
    return new QueryRows(
        rows.subList(from, to), places == null ? null : Arrays.copyOfRange(places, from, to));
  }

  /** A batch of just one of the queries. */
  public QueryRows one(int index) {
    return part(index, index + 1);
  }

  /** The same queries with other values. */
  public QueryRows with(List<Instance> others) {
    return new QueryRows(others, places);
  }

  /** The training rows to leave out, as {@link Dataset#exclusion}s. Null for new rows. */
  public int[] exclusions() {
    return places == null
        ? null
        : Arrays.stream(places).map(place -> Dataset.exclusion(place, false)).toArray();
  }

  int[] places() {
    return places;
  }
}
