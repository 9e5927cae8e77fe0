package lazymeta.tools;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import weka.core.Attribute;

/** Cross-validated results across radii. The first point has radius 0: the eager learner. */
public final class RadiusCurve {
  /** The results at one radius. */
  public static final class Point {
    private final double radius;
    private final double score;
    private final double meanRows;
    private final double emptyShare;
    private final double failedShare;

    Point(double radius, double score, double meanRows, double emptyShare, double failedShare) {
      this.radius = radius;
      this.score = score;
      this.meanRows = meanRows;
      this.emptyShare = emptyShare;
      this.failedShare = failedShare;
    }

    /** The relative radius, as {@code -R} takes it. */
    public double radius() {
      return radius;
    }

    /** Percent correct, or the root mean squared error for a numeric class. */
    public double score() {
      return score;
    }

    /** The mean number of selected rows, without their copies. */
    public double meanRows() {
      return meanRows;
    }

    /** The share of queries that selected no row. */
    public double emptyShare() {
      return emptyShare;
    }

    /** The share of queries on whose local set the learner failed. */
    public double failedShare() {
      return failedShare;
    }
  }

  private final List<Point> points;
  private final Attribute classAttribute;
  private final List<String> caption;

  RadiusCurve(List<Point> points, Attribute classAttribute, List<String> caption) {
    this.points = List.copyOf(points);
    this.classAttribute = classAttribute;
    this.caption = List.copyOf(caption);
  }

  /** The points, by rising radius. */
  public List<Point> points() {
    return points;
  }

  /** The score of the base learner on all training rows. */
  public double eagerScore() {
    return points.get(0).score;
  }

  /** Lines that tell what was measured, and how. */
  List<String> caption() {
    return caption;
  }

  String scoreName() {
    return classAttribute.isNominal() ? "Percent correct" : "RMSE";
  }

  /**
   * A row of names and a row for each point. It holds numbers only, and none of the user's text.
   */
  public String toCsv() {
    String score = classAttribute.isNominal() ? "percent_correct" : "rmse";
    StringBuilder csv = new StringBuilder("radius," + score + ",eager_" + score);
    csv.append(",mean_rows_selected,empty_share,failed_share\n");
    for (Point point : points) {
      StringJoiner row = new StringJoiner(",", "", "\n");
      double[] values = {
        point.radius, point.score, eagerScore(), point.meanRows, point.emptyShare, point.failedShare
      };
      for (double value : values) {
        row.add(Double.isFinite(value) ? Double.toString(value) : "");
      }
      csv.append(row);
    }
    return csv.toString();
  }

  /** The caption and the table. */
  @Override
  public String toString() {
    return String.join("\n", caption) + "\n\n" + table();
  }

  /** The points in aligned columns. */
  public String table() {
    List<List<String>> table = new ArrayList<>();
    table.add(List.of("Radius", scoreName(), "Eager", "Mean rows", "Empty %", "Failed %"));
    for (Point point : points) {
      table.add(
          List.of(
              PlainText.number(point.radius),
              scoreText(point.score),
              scoreText(eagerScore()),
              PlainText.fixed(point.meanRows, 1),
              PlainText.fixed(100 * point.emptyShare, 1),
              PlainText.fixed(100 * point.failedShare, 1)));
    }
    return PlainText.table(table);
  }

  private String scoreText(double score) {
    return classAttribute.isNominal() ? PlainText.fixed(score, 2) : PlainText.number(score);
  }
}
