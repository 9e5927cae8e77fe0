package lazymeta.spark;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import weka.core.Instances;

/**
 * A saved model, broadcast to Spark's executors. The model holds its training set, so that must fit
 * each executor; only the queries are spread over them.
 */
public final class SparkScorer implements AutoCloseable {
  /** The column for the likeliest label, or for the number that a regression predicts. */
  public static final String PREDICTION = "prediction";

  /** The column for the probabilities of a nominal class, in the order of its labels. */
  public static final String DISTRIBUTION = "distribution";

  private final Instances header;
  private final Broadcast<SharedModel> model;

  private SparkScorer(Instances header, Broadcast<SharedModel> model) {
    this.header = header;
    this.model = model;
  }

  /**
   * Broadcasts a model file on the driver, as WEKA's {@code -d} option or the Explorer saves it.
   */
  public static SparkScorer load(SparkSession spark, Path file) throws IOException {
    SharedModel model;
    try (InputStream bytes = Files.newInputStream(file);
        InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(bytes) : bytes) {
      model = new SharedModel(in.readAllBytes());
    }
    // A wrong file is refused here, and not by every task.
    Instances header = model.header();
    JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    return new SparkScorer(header, context.broadcast(model));
  }

  /**
   * The rows with {@link #PREDICTION} added, and for a nominal class {@link #DISTRIBUTION}. Columns
   * are matched to attributes by name, and a null is a missing value.
   *
   * @throws IllegalArgumentException if a column is missing or has the wrong type. An unknown label
   *     can only fail the job that meets it.
   */
  public Dataset<Row> score(Dataset<Row> rows) {
    StructType scored = withScores(rows.schema());
    Column[] features = Columns.features(header, rows.schema()).toArray(new Column[0]);
    // A lambda that used the field would capture this object too.
    Broadcast<SharedModel> shared = model;
    MapPartitionsFunction<Row, Row> score = pairs -> new ScoredRows(shared.value(), pairs);
    return rows.select(functions.struct("*").as("row"), functions.struct(features).as("features"))
        .mapPartitions(score, Encoders.row(scored));
  }

  /** Frees the broadcast. DataFrames from {@link #score} cannot be computed afterwards. */
  @Override
  public void close() {
    model.destroy();
  }

  private StructType withScores(StructType schema) {
    if (!header.classAttribute().isNominal()) {
      return add(schema, PREDICTION, DataTypes.DoubleType);
    }
    DataType probabilities = DataTypes.createArrayType(DataTypes.DoubleType, false);
    return add(add(schema, PREDICTION, DataTypes.StringType), DISTRIBUTION, probabilities);
  }

  private static StructType add(StructType schema, String name, DataType type) {
    for (String taken : schema.fieldNames()) {
      if (taken.equalsIgnoreCase(name)) {
        throw new IllegalArgumentException(
            "The DataFrame already has a column '" + taken + "'. Rename or drop it first.");
      }
    }
    return schema.add(name, type);
  }
}
