package lazymeta.spark;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import lazymeta.LazyClassifier;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import weka.core.Attribute;
import weka.core.Instances;
import weka.core.Utils;

/** The scored rows of one partition, of which only one chunk is in memory at a time. */
final class ScoredRows implements Iterator<Row> {
  /** Enough to share the core's passes over the training rows. */
  static final int CHUNK_ROWS = 1024;

  /** Makes the chunks of wide rows shorter. */
  private static final int CHUNK_VALUES = 1 << 20;

  private final LazyClassifier classifier;
  private final Instances header;
  private final Iterator<Row> source;
  private final Queue<Row> scored = new ArrayDeque<>();

  /** Each row of {@code source} holds the caller's row and its {@link Columns#features}. */
  ScoredRows(SharedModel model, Iterator<Row> source) {
    classifier = model.classifier();
    header = model.header();
    this.source = source;
  }

  @Override
  public boolean hasNext() {
    return !scored.isEmpty() || source.hasNext();
  }

  @Override
  public Row next() {
    if (scored.isEmpty()) {
      scoreChunk();
    }
    return scored.remove();
  }

  private void scoreChunk() {
    int limit = Math.min(CHUNK_ROWS, 1 + CHUNK_VALUES / header.numAttributes());
    List<Row> rows = new ArrayList<>();
    Instances queries = header.stringFreeStructure();
    while (rows.size() < limit && source.hasNext()) {
      Row pair = source.next();
      rows.add(pair.getStruct(0));
      queries.add(Columns.query(queries, pair.getStruct(1)));
    }
    double[][] distributions = predict(queries);
    for (int index = 0; index < distributions.length; index++) {
      scored.add(withScores(rows.get(index), distributions[index]));
    }
  }

  private double[][] predict(Instances queries) {
    try {
      return classifier.distributionsForInstances(queries);
    } catch (Exception e) {
      // After an interruption the flag is still set, so Spark sees a killed task and no failure.
      throw new IllegalStateException("The model could not predict: " + e.getMessage(), e);
    }
  }

  private Row withScores(Row row, double[] distribution) {
    List<Object> values = new ArrayList<>();
    for (int field = 0; field < row.size(); field++) {
      values.add(row.get(field));
    }
    Attribute target = header.classAttribute();
    if (target.isNominal()) {
      int best = Utils.maxIndex(distribution);
      // A learner that abstains gives all zeros.
      values.add(distribution[best] > 0 ? target.value(best) : null);
      values.add(Arrays.stream(distribution).boxed().toArray());
    } else {
      values.add(Utils.isMissingValue(distribution[0]) ? null : distribution[0]);
    }
    return RowFactory.create(values.toArray());
  }
}
