package lazymeta.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.InflaterInputStream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import lazymeta.bench.Data;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.classifiers.rules.ZeroR;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Range;
import weka.core.Utils;
import weka.experiment.ClassifierSplitEvaluator;
import weka.experiment.CrossValidationResultProducer;
import weka.experiment.InstancesResultListener;
import weka.experiment.PairedCorrectedTTester;
import weka.experiment.PairedStats;
import weka.experiment.RegressionSplitEvaluator;
import weka.experiment.SplitEvaluator;

/** LazyStudy against WEKA's Experimenter, and its files. */
class LazyStudyTest {
  private static final String SMALL = "-t @glass.arff -runs 2 -x 4 -o @out ";

  private Fixture files;

  /** Counts how often it is trained on a whole fold. */
  public static final class Counting extends ZeroR {
    private static final long serialVersionUID = 1L;
    private static final AtomicInteger BUILDS = new AtomicInteger();

    @Override
    public void buildClassifier(Instances data) throws Exception {
      BUILDS.addAndGet(data.size() > 100 ? 1 : 0);
      super.buildClassifier(data);
    }
  }

  @BeforeEach
  void makeFiles(@TempDir Path folder) throws Exception {
    files = new Fixture(folder);
  }

  private String study(String options) throws Exception {
    return files.output(new LazyStudy(), options);
  }

  private Instances results() throws Exception {
    return Data.read(files.path("out/results.arff"));
  }

  private PairedCorrectedTTester analyseTab() throws Exception {
    PairedCorrectedTTester analyse = new PairedCorrectedTTester();
    analyse.setInstances(results());
    analyse.setDatasetKeyColumns(new Range("1"));
    analyse.setRunColumn(1);
    analyse.setFoldColumn(2);
    analyse.setResultsetKeyColumns(new Range("4-6"));
    return analyse;
  }

  private Instances experimenter(Classifier scheme, Instances data) throws Exception {
    SplitEvaluator evaluator;
    if (data.classAttribute().isNominal()) {
      evaluator = new ClassifierSplitEvaluator();
      ((ClassifierSplitEvaluator) evaluator).setClassifier(scheme);
    } else {
      evaluator = new RegressionSplitEvaluator();
      ((RegressionSplitEvaluator) evaluator).setClassifier(scheme);
    }
    InstancesResultListener listener = new InstancesResultListener();
    listener.setOutputFile(files.path("weka.arff").toFile());
    CrossValidationResultProducer producer = new CrossValidationResultProducer();
    producer.setNumFolds(4);
    producer.setSplitEvaluator(evaluator);
    producer.setResultListener(listener);
    producer.setInstances(data);
    producer.setAdditionalMeasures(
        new String[] {
          "measureMeanRowsSelected",
          "measureCompleteSetShare",
          "measureFailedLocalModels",
          "measureRadius",
          "measureK"
        });
    producer.preProcess();
    producer.doRun(1);
    producer.doRun(2);
    producer.postProcess();
    return Data.read(files.path("weka.arff"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "9 | 10 | -W J48 -W NaiveBayes -R 0.1 -K 9",
        "0 | 3 | -W REPTree -R 0.05 -lazy \"-distance manhattan -weights\"",
        "9 | 2 | -W \"IBk -K 3\" -K 20 -no-auto -lazy \"-space discriminant\"",
        "9 | 3 | -scheme LazyBlend -scheme \"RandomForest -I 5\" -scheme \"LWL -K 20\" -num-slots"
            + " 1",
        "0 | 2 | -scheme LazyBlend -scheme \"RandomForest -I 5\"",
        "9 | 2 | -scheme \"LazyMeta -K 5\" -scheme \"LazyMeta -K 5 -distance manhattan\""
      })
  void everyFoldEqualsTheExperimenters(int classIndex, int schemes, String options)
      throws Exception {
    Instances glass = Data.paper("glass");
    glass.setClassIndex(classIndex);
    glass.get(4).setClassMissing();
    files.write("glass.arff", glass.toString());
    study(SMALL + options + " -c " + (classIndex + 1));
    Instances ours = results();
    assertEquals(8 * schemes, ours.size());
    for (int first = 0; first < ours.size(); first += 8) {
      Instance key = ours.get(first);
      Instances theirs =
          experimenter(
              AbstractClassifier.forName(
                  key.stringValue(3), Utils.splitOptions(key.stringValue(4))),
              glass);
      for (int index = 1; index < ours.numAttributes(); index++) {
        Attribute same = theirs.attribute(ours.attribute(index).name());
        for (int fold = 0; fold < 8; fold++) {
          assertEquals(
              theirs.get(fold).toString(same),
              ours.get(first + fold).toString(index),
              same.name() + " of " + key);
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "percent-correct, Percent_correct",
    "auc, Weighted_avg_area_under_ROC",
    "log-loss, SF_mean_scheme_entropy",
    "rmse, Root_mean_squared_error"
  })
  void theTableIsTheAnalyseTabs(String score, String field) throws Exception {
    study(SMALL + "-W NaiveBayes -R 0.01,0.1,0.2 -no-auto -score " + score);
    PairedCorrectedTTester analyse = analyseTab();
    String[] cells = Files.readAllLines(files.path("out/table.csv")).get(1).split(",", -1);
    for (int column = 1; column < 4; column++) {
      PairedStats test =
          analyse.calculateStatistics(
              analyse.getInstances().get(0), 0, column, results().attribute(field).index());
      assertEquals(test.yStats.mean, Double.parseDouble(cells[2 + 3 * column]), 1e-5);
      assertEquals(test.yStats.stdDev, Double.parseDouble(cells[3 + 3 * column]), 1e-5);
      assertEquals(
          List.of("v", "", "*").get(1 + test.differencesSignificance), cells[4 + 3 * column]);
    }
    assertTrue(!score.equals("percent-correct") || cells[13].equals("v"));
  }

  @ParameterizedTest
  @CsvSource({"percent-correct, Percent_correct, 1", "rmse, Root_mean_squared_error, -1"})
  void winsAndRanksFollowFromTheAnalyseTab(String score, String field, int better)
      throws Exception {
    files.write("bupa.arff", Data.paper("bupa").toString());
    files.write("balance.arff", Data.paper("balance").toString());
    String printed =
        study(
            SMALL
                + "-scheme J48 -scheme NaiveBayes -scheme ZeroR -score "
                + score
                + " @bupa.arff @balance.arff");
    PairedCorrectedTTester analyse = analyseTab();
    int column = results().attribute(field).index();
    int[][] wins = analyse.multiResultsetWins(column, new int[3][3]);
    // WEKA counts for how many data sets the second index has the higher score.
    assertTrue(wins[0][1] > 0 && wins[1][0] > 0);
    List<String> lines = Files.readAllLines(files.path("out/ranks.csv"));
    for (int scheme = 1; scheme < 3; scheme++) {
      int won = better > 0 ? wins[0][scheme] : wins[scheme][0];
      int lost = better > 0 ? wins[scheme][0] : wins[0][scheme];
      int beaten = 0;
      for (int set = 0; set < 3; set++) {
        for (int other = 0; other < 3; other++) {
          PairedStats test =
              analyse.calculateStatistics(
                  analyse.getInstances().get(24 * set), other, scheme, column);
          beaten += better * test.differencesStats.mean > 0 ? 1 : 0;
        }
      }
      String[] cells = lines.get(1 + scheme).split(",");
      String record = won + "/" + (3 - won - lost) + "/" + lost;
      assertEquals(record, cells[1] + "/" + cells[2] + "/" + cells[3]);
      assertTrue(printed.contains(record), printed);
      assertEquals(1 + beaten / 3.0, Double.parseDouble(cells[4]), 1e-12);
    }
  }

  @Test
  void aStudyOfSchemesComputesOnlyWhatIsMissing() throws Exception {
    String options = SMALL + "-scheme " + Counting.class.getName();
    Counting.BUILDS.set(0);
    study(options);
    assertEquals(8, Counting.BUILDS.getAndSet(0));
    study(options.replace("-runs 2", "-runs 3") + " -scheme OneR -num-slots 1");
    assertEquals(4, Counting.BUILDS.get());
  }

  @Test
  void aSchemeThatFailsOnTheLastDataSetStopsTheStudyEarly() throws Exception {
    files.write("numbers.csv", "x,y\n1,1.5\n2,2.5\n3,4.5\n4,0.5\n");
    Counting.BUILDS.set(0);
    String options =
        SMALL + "-num-slots 1 -scheme " + Counting.class.getName() + " -scheme J48 @numbers.csv";
    String message = assertThrows(Exception.class, () -> study(options)).getMessage();
    assertTrue(message.matches("numbers: J48 fails in run 1, fold 1 .*numeric class.*"), message);
    assertEquals(1, Counting.BUILDS.get());
  }

  @Test
  void aSchemesNameStaysTextInEveryFile() throws Exception {
    String name = "FilteredClassifier -F \"AddExpression -E a1^2 -N <b>&%_\" -W J48 -- -U";
    study(SMALL + Utils.joinOptions(new String[] {"-scheme", "OneR", "-scheme", name}));
    assertTrue(Files.readString(files.path("out/table.txt")).contains("\n(2) " + name + "\n"));
    assertTrue(
        Files.readString(files.path("out/table.tex"))
            .contains(
                "a1\\textasciicircum{}2 -N \\textless{}b\\textgreater{}\\&\\%\\_\" -W J48 -{}-"
                    + " -U"));
    for (String file : List.of("out/table.csv", "out/ranks.csv")) {
      assertTrue(
          Files.readString(files.path(file)).contains('"' + name.replace("\"", "\"\"") + "\","));
    }
    assertTrue(svg().getTextContent().contains("<b>&%_"));
  }

  @Test
  void goesOnWhereItStoppedUnlessTheDataHasChanged() throws Exception {
    String options = SMALL + "-K 3 -no-auto -W " + Counting.class.getName();
    Counting.BUILDS.set(0);
    String whole = study(options);
    assertEquals(8, Counting.BUILDS.getAndSet(0));

    // Five folds are left, and a line that was cut short.
    List<String> lines = Files.readAllLines(files.path("out/folds.jsonl"));
    files.write(
        "out/folds.jsonl",
        String.join("\n", lines.subList(0, 11)) + "\n" + lines.get(11).substring(0, 200));
    assertEquals(whole, study(options));
    assertEquals(3, Counting.BUILDS.getAndSet(0));
    study(options + " -score auc");
    assertEquals(0, Counting.BUILDS.get());

    files.write(
        "glass.arff",
        Files.readString(files.path("glass.arff")).replaceFirst("1\\.51793", "1.51794"));
    study(options);
    assertEquals(8, Counting.BUILDS.get());
  }

  @Test
  void aNameStaysTextInEveryFile() throws Exception {
    String name = "=a_b&{c}%";
    Files.copy(files.path("glass.arff"), files.path(name + ".arff"));
    study(SMALL + "-W OneR -R 0.2 -K 5 -no-auto @" + name + ".arff");
    assertTrue(Files.readString(files.path("out/table.csv")).contains("\n'" + name + ",OneR,"));
    assertTrue(
        Files.readString(files.path("out/table.tex")).contains("\n=a\\_b\\&\\{c\\}\\% & OneR & "));
    assertEquals(name, results().attribute(0).value(1));
    String svg = svg().getTextContent();
    Stream.of(name, "glass", "Relative radius", "Number of neighbours", "OneR", "2 x 4-fold")
        .forEach(text -> assertTrue(svg.contains(text), text));
    assertEquals(
        "%PDF",
        new String(Files.readAllBytes(files.path("out/figure.pdf")), 0, 4, StandardCharsets.UTF_8));
    assertEquals(1600, ImageIO.read(files.path("out/figure.png").toFile()).getWidth());
  }

  @Test
  void anIdColumnChangesNoScore() throws Exception {
    Instances named = Data.paper("glass");
    named.insertAttributeAt(Data.nominal("sample", named.size()), named.numAttributes());
    IntStream.range(0, named.size())
        .forEach(row -> named.get(row).setValue(named.attribute("sample"), row));
    files.write("named.arff", named.toString());
    study(SMALL + "-W NaiveBayes -R 0.2 -no-auto -id sample @named.arff");
    List<String> lines = Files.readAllLines(files.path("out/table.csv"));
    List<String> scores =
        lines.stream().skip(1).map(line -> line.replaceFirst("\\w+,", "")).toList();
    assertEquals(
        scores.subList(0, scores.size() / 2), scores.subList(scores.size() / 2, scores.size()));
  }

  private Element svg() throws Exception {
    String text =
        Files.readString(files.path("out/figure.svg")).replaceFirst("<!DOCTYPE[^>]*>", "");
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(new InputSource(new StringReader(text)))
        .getDocumentElement();
  }

  @ParameterizedTest
  @CsvSource({
    "-scheme OneR -scheme J48 @glass.arff",
    "-scheme ZeroR @glass.arff @same.arff",
    "-scheme ZeroR -scheme IBk -score auc @same.arff"
  })
  void theFigureOfRanksClaimsNoTestWhereThereIsNone(String options) throws Exception {
    // With rows of only one label there is no AUC.
    files.write(
        "same.arff",
        "@relation r\n@attribute x real\n@attribute y {a,b}\n@data\n1,a\n5,a\n2,a\n7,a\n");
    study("-runs 1 -x 2 -o @out " + options);
    String svg = Files.readString(files.path("out/figure.svg"));
    assertTrue(svg.contains("needs two or more"));
    assertFalse(svg.matches("(?s).*(NaN|Critical|A bar).*"), svg);
  }

  @Test
  void theFigureHasRoomForAnEagerLineFarBelowThePoints() throws Exception {
    study(SMALL + "-W ZeroR -K 3 -no-auto");
    NodeList texts = svg().getElementsByTagName("text");
    // ZeroR gets 36 % of Glass right, and about twice that from three neighbours.
    assertTrue(
        IntStream.range(0, texts.getLength())
            .anyMatch(at -> "40".equals(texts.item(at).getTextContent())));
  }

  @Test
  void thePdfHoldsOnlyNumbersThatAViewerCanRead() throws Exception {
    study(SMALL + "-W OneR -R 0.2");
    byte[] pdf = Files.readAllBytes(files.path("out/figure.pdf"));
    int start =
        new String(pdf, StandardCharsets.ISO_8859_1).indexOf("stream\n") + "stream\n".length();
    try (InputStream page =
        new InflaterInputStream(new ByteArrayInputStream(pdf, start, pdf.length))) {
      String drawing = new String(page.readAllBytes(), StandardCharsets.ISO_8859_1);
      assertTrue(drawing.contains(" l\n"));
      assertFalse(drawing.contains("NaN"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-o @out                              | Give the data",
        "-t @glass.arff -R 0.1,x              | -R must be",
        "-t @glass.arff -id sample            | -id must be",
        "-t @glass.arff -K 0                  | -K must be",
        "-t @glass.arff -runs 0               | -runs must be 1 or more",
        "-t @glass.arff -score best           | -score must be one of",
        "-t @glass.arff -c 1 -score auc       | glass.arff: AUC needs a nominal class",
        "-t @glass.arff -c 1 -W J48           | cannot predict the numeric class",
        "-t @glass.arff -W LazyMeta           | The study puts LazyMeta around it",
        "-t @glass.arff -lazy \"-R 0.1\"      | -lazy must be without",
        "-t @glass.arff -scheme J48 -R 0.1    | drop -scheme or -R",
        "-t @glass.arff -scheme J49           | Cannot use -scheme",
        "-t @glass.arff -group ward           | -group must be",
        "-t @fruit.csv -group colour -x 3     | too few groups for 3 folds: 2",
        "-t @fruit.csv -group colour -x 2     | 4 rows are too few for folds of groups",
        "-group 1 -lazy \"-group 2\"          | -group must be the same for all",
        "-t @glass.arff -radius 3             | Unknown or repeated",
        "-t @fruit.csv                        | 5 rows are too few for 10 folds",
        "-t @glass.arff -o @fruit.csv         | Cannot make the folder",
      })
  void refusesBadOptionsBeforeAnyWork(String options, String cause) {
    Exception refusal = assertThrows(Exception.class, () -> study(options));
    assertTrue(refusal.getMessage().contains(cause), refusal::getMessage);
    assertFalse(Files.exists(Path.of("study")));
  }
}
