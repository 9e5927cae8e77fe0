package lazymeta.spark;

import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import lazymeta.bench.Data;
import lazymeta.data.WallClock;
import org.apache.spark.SparkException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.meta.LazyBlend;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SerializationHelper;
import weka.core.Utils;

/** Two executor processes on loopback, against predictions made in this JVM. */
@Timeout(600)
class SparkScorerTest {
  private static final int PARTITIONS = 4;
  private static final String SCHEME = "LazyMeta -R 0.3 -W .bayes.NaiveBayes";

  @TempDir private static Path folder;
  private static SparkSession spark;
  private static Instances training;
  private static AbstractClassifier local;
  private static SparkScorer scorer;
  private static Instances queries;
  private static Dataset<Row> frame;

  @BeforeAll
  static void start() throws Exception {
    File[] jars = new File(System.getProperty("lazymeta.test.jars")).listFiles();
    String shipped = Arrays.stream(jars).map(File::getPath).collect(Collectors.joining(","));
    spark =
        SparkSession.builder()
            .master("local-cluster[2,2,1024]")
            .config("spark.jars", shipped)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.log.level", "WARN")
            .config("spark.sql.warehouse.dir", folder.resolve("warehouse").toString())
            .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
            .config("spark.task.maxFailures", 1)
            // The first job waits for both executors.
            .config("spark.cores.max", 4)
            .config("spark.scheduler.minRegisteredResourcesRatio", 1.0)
            .config("spark.scheduler.maxRegisteredResourcesWaitingTime", "300s")
            .getOrCreate();
    training = mixed(400, 1);
    queries = mixed(PARTITIONS * (ScoredRows.CHUNK_ROWS + 50), 2);
    frame = frameOf(queries);
    local = built(SCHEME, training);
    scorer = SparkScorer.load(spark, saved(local, training));
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  @Test
  void classifiesOnTwoExecutorsAsItDoesLocally() throws Exception {
    // Each executor process has a working folder of its own.
    String process = "reflect('java.lang.System', 'getProperty', 'user.dir')";
    List<Row> rows = byId(scorer.score(frame.drop("class")).withColumn("process", expr(process)));

    double[][] expected = local.distributionsForInstances(queries);
    assertEquals(expected.length, rows.size());
    for (int id = 0; id < expected.length; id++) {
      Row row = rows.get(id);
      List<Double> distribution = row.getList(row.fieldIndex(SparkScorer.DISTRIBUTION));
      assertArrayEquals(expected[id], distribution.stream().mapToDouble(share -> share).toArray());
      String label = training.classAttribute().value(Utils.maxIndex(expected[id]));
      assertEquals(label, row.getAs(SparkScorer.PREDICTION));
    }
    Set<String> processes =
        rows.stream().map(row -> row.<String>getAs("process")).collect(Collectors.toSet());
    assertEquals(2, processes.size());
    assertFalse(processes.contains(System.getProperty("user.dir")));
  }

  @Test
  void aBlendReadsTheWordsOfAStringColumn() throws Exception {
    Instances remarks =
        new Instances(
            "remarks",
            new ArrayList<>(
                List.of(
                    new Attribute("remark", true),
                    new Attribute("class", List.of("calm", "angry")))),
            0);
    remarks.setClassIndex(1);
    for (int row = 0; row < 200; row++) {
      int text =
          remarks.attribute(0).addStringValue("w" + row / 2 + (row % 2 == 0 ? " fine" : " awful"));
      remarks.add(new DenseInstance(1, new double[] {text, row % 2}));
    }
    LazyBlend blend = new LazyBlend();
    blend.buildClassifier(remarks);
    try (SparkScorer ofTexts = SparkScorer.load(spark, saved(blend, remarks))) {
      Dataset<Row> two =
          spark.sql("SELECT * FROM VALUES (0, 'Awful!'), (1, 'all fine') AS t(id, remark)");
      List<Row> rows = byId(ofTexts.score(two));
      assertEquals("angry", rows.get(0).getAs(SparkScorer.PREDICTION));
      assertEquals("calm", rows.get(1).getAs(SparkScorer.PREDICTION));
    }
  }

  @Test
  void aHeaderOnTheWallClockTakesTimesAsTheSessionShowsThem() throws Exception {
    Instances some = new Instances(queries, 0, 100);
    Instances written = new Instances(WallClock.of(training), 0);
    written.addAll(some);
    written.forEach(row -> row.setValue(4, row.value(4) + TimeUnit.HOURS.toMillis(9)));
    double[][] expected = local.distributionsForInstances(written);
    spark.conf().set("spark.sql.session.timeZone", "+09:00");
    try (SparkScorer ofCsv = SparkScorer.load(spark, saved(local, written))) {
      List<Row> rows = byId(ofCsv.score(frameOf(some)));
      for (int id = 0; id < expected.length; id++) {
        List<Double> shares =
            rows.get(id).getList(rows.get(id).fieldIndex(SparkScorer.DISTRIBUTION));
        assertArrayEquals(expected[id], shares.stream().mapToDouble(share -> share).toArray());
      }
    } finally {
      spark.conf().unset("spark.sql.session.timeZone");
    }
  }

  @Test
  void regressesAsItDoesLocallyAndKeepsTheColumns() throws Exception {
    Instances numeric = new Instances(training);
    numeric.setClassIndex(0);
    Instances unknown = new Instances(queries, 0, 100);
    unknown.setClassIndex(0);
    AbstractClassifier regressor = built("LazyMeta -K 30 -W .trees.REPTree", numeric);
    Dataset<Row> given = frameOf(unknown).withColumn("nested", expr("struct(id, array(id, 1))"));
    List<Row> before = byId(given);
    try (SparkScorer regression = SparkScorer.load(spark, saved(regressor, numeric))) {
      List<Row> after = byId(regression.score(given));
      assertEquals(before.size(), after.size());
      for (int id = 0; id < before.size(); id++) {
        List<Object> expected = valuesOf(before.get(id));
        expected.add(regressor.classifyInstance(unknown.get(id)));
        assertEquals(expected, valuesOf(after.get(id)));
      }
    }
  }

  @Test
  void takesEmptyPartitionsAndColumnsOfNulls() throws Exception {
    Dataset<Row> one = frame.where("id = 1").withColumn("colour", lit(null));
    Instance query = (Instance) queries.get(1).copy();
    query.setMissing(queries.attribute("colour"));
    Row row = byId(scorer.score(one)).get(0);
    assertEquals(
        local.distributionForInstance(query)[0],
        row.<Double>getList(row.fieldIndex(SparkScorer.DISTRIBUTION)).get(0));
  }

  @Test
  void readsAPartitionOneChunkAtATime() throws Exception {
    AtomicInteger read = new AtomicInteger();
    Row pair = RowFactory.create(RowFactory.create(), RowFactory.create(0.5, 1.0, "v0", 0.0));
    Stream<Row> endless = Stream.generate(() -> pair).peek(row -> read.incrementAndGet());
    SharedModel model = new SharedModel(Files.readAllBytes(saved(local, training)));
    new ScoredRows(model, endless.iterator()).next();
    assertEquals(ScoredRows.CHUNK_ROWS, read.get());
  }

  @Test
  void refusesUnfitColumnsBeforeAnyJob() {
    refused("columns [size.cm, colour]", () -> scorer.score(frame.drop("colour", "size.cm")));
    refused("'count' has the type string", () -> scorer.score(frame.withColumn("count", lit("1"))));
    refused("already has a column 'prediction'", () -> scorer.score(scorer.score(frame)));
  }

  @Test
  void failsTheJobThatMeetsABadValue() {
    Dataset<Row> label = scorer.score(frame.withColumn("colour", lit("mauve")));
    fails(
        SparkException.class,
        "'colour' holds the label 'mauve', but the model knows only v0, v1, v2, v3.",
        label::collectAsList);
    Dataset<Row> number = scorer.score(frame.withColumn("count", lit(Double.POSITIVE_INFINITY)));
    fails(SparkException.class, "'count' holds Infinity", number::collectAsList);
  }

  @Test
  void refusesOtherFilesOnTheDriver() throws Exception {
    Path eager = saved(built(".rules.ZeroR", training), training);
    refused("must be LazyMeta or LazyBlend", () -> SparkScorer.load(spark, eager));
    refused("header must follow", () -> SparkScorer.load(spark, saved(local)));
    refused("cannot be used", () -> SparkScorer.load(spark, Path.of("datasets/glass.arff")));
  }

  @Test
  void readsACompressedModel() throws Exception {
    Path file = folder.resolve("compressed.model.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      Files.copy(saved(local, new Instances(training, 0)), out);
    }
    try (SparkScorer compressed = SparkScorer.load(spark, file)) {
      assertEquals(byId(scorer.score(frame)), byId(compressed.score(frame)));
    }
  }

  private static void refused(String words, Executable call) {
    fails(IllegalArgumentException.class, words, call);
  }

  private static void fails(Class<? extends Exception> type, String words, Executable call) {
    String message = assertThrows(type, call).getMessage();
    assertTrue(message.contains(words), message);
  }

  private static AbstractClassifier built(String scheme, Instances data) throws Exception {
    AbstractClassifier classifier = Data.scheme(scheme);
    classifier.buildClassifier(data);
    return classifier;
  }

  private static Path saved(Object... contents) throws Exception {
    Path file = Files.createTempFile(folder, "saved", ".model");
    SerializationHelper.writeAll(file.toString(), contents);
    return file;
  }

  /** Each kind of attribute, with gaps, and the class in the middle. */
  private static Instances mixed(int rows, long seed) {
    List<Attribute> attributes =
        List.of(
            new Attribute("size.cm"),
            new Attribute("count"),
            Data.nominal("class", 3),
            Data.nominal("colour", 4),
            new Attribute("seen", "yyyy-MM-dd"));
    Instances data = new Instances("mixed", new ArrayList<>(attributes), rows);
    data.setClassIndex(2);
    Random random = new Random(seed);
    for (int row = 0; row < rows; row++) {
      double size = random.nextDouble();
      int colour = random.nextInt(4);
      double[] values = {
        size, random.nextInt(9), (int) (3 * size + colour) % 3, colour, random.nextInt(1 << 30)
      };
      if (row % 7 == 0) {
        values[row % values.length] = Utils.missingValue();
      }
      data.add(new DenseInstance(1, values));
    }
    return data;
  }

  /** The rows of {@link #mixed} with an id, and their columns in another order. */
  private static Dataset<Row> frameOf(Instances data) {
    StructType schema =
        StructType.fromDDL(
            "id int, seen timestamp, colour string, class string, count int, `size.cm` double");
    List<Row> rows = new ArrayList<>();
    for (Instance row : data) {
      rows.add(
          RowFactory.create(
              rows.size(),
              row.isMissing(4) ? null : new Timestamp((long) row.value(4)),
              row.isMissing(3) ? null : row.stringValue(3),
              row.isMissing(2) ? null : row.stringValue(2),
              row.isMissing(1) ? null : (int) row.value(1),
              row.isMissing(0) ? null : row.value(0)));
    }
    return spark.createDataFrame(rows, schema).repartition(PARTITIONS);
  }

  private static List<Row> byId(Dataset<Row> frame) {
    List<Row> rows = new ArrayList<>(frame.collectAsList());
    rows.sort(Comparator.comparing(row -> row.getInt(0)));
    return rows;
  }

  private static List<Object> valuesOf(Row row) {
    return IntStream.range(0, row.size())
        .mapToObj(row::get)
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
