package lazymeta.tools;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.List;
import lazymeta.bench.Data;
import lazymeta.engine.Policy;
import lazymeta.render.ExplanationJson;
import lazymeta.render.ExplanationText;
import lazymeta.report.PlainText;
import lazymeta.workbench.ExplainedRow;
import lazymeta.workbench.Workbench;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weka.classifiers.Classifier;
import weka.classifiers.meta.LazyBlend;
import weka.core.Instances;
import weka.core.SerializationHelper;
import weka.core.converters.ConverterUtils.DataSink;

/** What LazyExplain prints, and what it refuses. */
class LazyExplainTest {
  private static final String NEAR = " -W \"weka.classifiers.meta.LazyMeta -R 0.3\"";

  private Fixture files;

  @BeforeEach
  void writeFiles(@TempDir Path folder) throws Exception {
    files = new Fixture(folder);
  }

  private String text(String commandLine) throws Exception {
    return files.output(new LazyExplain(), commandLine);
  }

  private JsonObject json(String commandLine) throws Exception {
    return Fixture.json(text("-json " + commandLine));
  }

  private static List<String> column(JsonObject json, String list, String field) {
    return json.getAsJsonArray(list).asList().stream()
        .map(entry -> entry.getAsJsonObject().get(field).getAsString())
        .toList();
  }

  private static double[] distribution(JsonElement json) {
    return json.getAsJsonObject().getAsJsonObject("distribution").asMap().values().stream()
        .mapToDouble(JsonElement::getAsDouble)
        .toArray();
  }

  @Test
  void agreesWithThePrediction() throws Exception {
    Instances glass = Data.paper("glass");
    Classifier lazy = Data.scheme("LazyMeta -R 0.3");
    Classifier eager = Data.scheme(".trees.J48");
    lazy.buildClassifier(glass);
    eager.buildClassifier(glass);
    JsonObject json = json("-t @glass.arff -T @glass.arff -row 107" + NEAR);
    assertArrayEquals(lazy.distributionForInstance(glass.get(106)), distribution(json));
    assertArrayEquals(
        eager.distributionForInstance(glass.get(106)), distribution(json.get("eager")));
    assertEquals("107", column(json, "neighbours", "row").get(0));
    assertTrue(json.get("model").getAsString().startsWith("J48 pruned tree"));
  }

  @Test
  void leavesTheRowOutAndKeepsTheFilesNumbers() throws Exception {
    JsonObject json = json("-t @fruit.csv -row 4 -W \"LazyMeta -R 2\"");
    assertEquals(List.of("5", "3", "1"), column(json, "neighbours", "row"));
    assertEquals(List.of("pear", "apple", "apple"), column(json, "neighbours", "class"));
    assertEquals(List.of("3", "1", "1"), column(json, "neighbours", "copies"));
    assertEquals(0.2, Double.parseDouble(column(json, "neighbours", "distance").get(0)), 1e-12);
    assertTrue(
        text("-details -t @fruit.csv -row 4" + NEAR)
            .matches("(?s).*\n +5 +0.200000 +3 +1.000 +pear\n.*"));
  }

  @Test
  void explainsARowWithNoClass() throws Exception {
    JsonObject json = json("-t @fruit.csv -row 2" + NEAR);
    assertTrue(json.get("actual").isJsonNull());
    assertEquals("apple", json.get("prediction").getAsString());
  }

  @Test
  void namesARadiusThatWouldSelectARow() throws Exception {
    String row = "-t @fruit.csv -row 4 -W \"LazyMeta -R %s\"";
    JsonObject empty = json(String.format(row, 0.01));
    double smallest = empty.get("smallestRadius").getAsDouble();
    assertFalse(empty.get("local").getAsBoolean());
    assertEquals(List.of("5"), column(json(String.format(row, smallest)), "neighbours", "row"));
    assertEquals(
        List.of(), column(json(String.format(row, Math.nextDown(smallest))), "neighbours", "row"));
    assertTrue(
        text("-details " + String.format(row, 0.01))
            .contains("radius that selects a row is 0.157."));
  }

  @Test
  void readsGapsDecimalCommasAndUnseenLabels() throws Exception {
    files.write("test.csv", "size;colour\nNA;green\n8,5;blue\n");
    assertEquals(
        "pear", json("-t @fruit.csv -T @test.csv -W LazyBlend").get("prediction").getAsString());
    JsonObject unseen = json("-t @fruit.csv -T @test.csv -row 2" + NEAR);
    assertEquals("[\"colour\"]", unseen.get("unusualAttributes").toString());
  }

  @Test
  void writesNullForNaN() throws Exception {
    files.write("same.csv", "x,kind\n1,a\n1,b\n1,a\n");
    assertTrue(json("-t @same.csv" + NEAR).get("smallestRadius").isJsonNull());
    assertTrue(text("-details -t @same.csv" + NEAR).contains("No radius would select one."));
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "first", "size"})
  void explainsANumericClass(String choice) throws Exception {
    String scheme = " -W \"LazyMeta -R 0.5 -W weka.classifiers.rules.ZeroR\"";
    JsonObject json = json("-t @fruit.csv -row 4 -c " + choice + scheme);
    assertEquals(10, json.get("prediction").getAsDouble());
    assertEquals(8, json.get("actual").getAsDouble());
    assertEquals(3.25, json.getAsJsonObject("eager").get("prediction").getAsDouble());
    assertTrue(json.get("distribution").isJsonNull());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "size,colour,kind\n9,green,pear\n1,red,apple\n",
        "size,colour,kind\n9,green,quince\n",
        "size,colour,kind\n9,green,?\n",
        "colour,id,size\ngreen,7,9\n"
      })
  void matchesATestFileByNames(String test) throws Exception {
    files.write("test.csv", test);
    JsonObject json = json("-t @fruit.csv -T @test.csv" + NEAR);
    assertEquals(List.of("4", "5"), column(json, "neighbours", "row"));
    assertEquals("pear", json.get("prediction").getAsString());
  }

  @Test
  void matchesLabelsThatWereReadAsNumbers() throws Exception {
    files.write(
        "coded.arff", "@relation r\n@attribute x {2,1}\n@attribute y {a,b}\n@data\n2,a\n1,b");
    files.write("test.csv", "x\n1\n");
    assertEquals("b", json("-t @coded.arff -T @test.csv" + NEAR).get("prediction").getAsString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"glass.xrff", "glass.json", "glass.arff.gz", "glass.bsi"})
  void readsOtherFormats(String name) throws Exception {
    DataSink.write(files.path(name).toString(), Data.paper("glass"));
    assertEquals(json("-t @glass.arff" + NEAR), json("-t @" + name + NEAR));
  }

  @Test
  void takesALoaderWithOptions() throws Exception {
    files.write("fruit.txt", Fixture.FRUIT.replace(',', ';'));
    assertEquals(
        json("-t @fruit.csv" + NEAR), json("-t @fruit.txt -loader \"CSVLoader -F ;\"" + NEAR));
  }

  @Test
  void readsAModelThatWasSavedWithoutItsHeader() throws Exception {
    Classifier model = Data.scheme("LazyMeta -R 0.3");
    model.buildClassifier(Data.paper("glass"));
    SerializationHelper.write(files.path("bare.model").toString(), model);
    assertEquals(
        json("-t @glass.arff -T @glass.arff" + NEAR), json("-l @bare.model -T @glass.arff"));
    assertThrows(IllegalArgumentException.class, () -> text("-l @bare.model -T @fruit.csv"));
  }

  @Test
  void showsEachMemberWithItsShare() throws Exception {
    Workbench bench = Workbench.build(new LazyBlend(), Data.paper("glass"), "", null);
    ExplainedRow row = bench.explain(bench.trainingRows().rows().get(2), Policy.DEFAULT);
    JsonObject json = Fixture.json(new ExplanationJson(row).toString());
    String text = new ExplanationText(row).toString();
    double blended = 0;
    for (JsonElement member : json.getAsJsonArray("members")) {
      String name = member.getAsJsonObject().get("name").getAsString();
      double share = member.getAsJsonObject().get("share").getAsDouble();
      blended += share * distribution(member)[0];
      assertTrue(text.contains("=== " + name + ": share " + PlainText.fixed(share, 3)), text);
    }
    assertTrue(json.getAsJsonArray("members").size() > 1);
    assertEquals(blended, distribution(json)[0], 1e-12);
  }

  @Test
  void keepsLabelsAsPlainText() throws Exception {
    String label = "<html>=1+\"2\"\u001b[2J";
    files.write(
        "odd.csv", Fixture.FRUIT.replace("pear", "\"" + label.replace("\"", "\"\"") + "\""));
    assertEquals(label, json("-t @odd.csv -row 4" + NEAR).get("prediction").getAsString());
    String text = text("-t @odd.csv -row 4" + NEAR);
    assertTrue(text.contains("<html>=1+\"2\"\\x1b[2J") && !text.contains("\u001b"), text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-row 1                               | Give training data with -t",
        "-t @absent.arff                      | There is no file",
        "-t @fruit.csv -row 6                 | -row must be from 1 to 5",
        "-t @fruit.csv -row 0                 | -row must be from 1 to 5",
        "-t @fruit.csv -c 4                   | -c must be a number from 1 to 3",
        "-t @fruit.csv -c 1 -W LazyMeta       | J48 cannot predict the numeric class 'size'",
        "-t @fruit.csv -R 0.2                 | inside the quotes of -W",
        "-t @fruit.csv -W J48                 | must give a LazyMeta or LazyBlend",
        "-t @fruit.csv -W \"LazyMeta -R -1\"  | -R must be",
        "-t @fruit.csv -T @glass.arff         | has no attribute 'size'",
        "-t @fruit.csv -l @fruit.csv          | drop -t and -W",
        "-T @fruit.csv -l @fruit.csv          | as a saved model",
      })
  void refusesBadOptions(String commandLine, String cause) {
    String message = assertThrows(Exception.class, () -> text(commandLine)).getMessage();
    assertTrue(message.contains(cause), message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "size,colour,kind/big,red,pear           | 'big' for 'size'",
        "size,colour,kind/1,red                  | A row has 2 values",
        "size,colour,kind                        | has no rows",
        "1,red,pear/2,green,apple                | has no attribute 'size'",
        "size,colour/\"1,500\",red/\"2,500\",red    | as in 1234.5",
        "size,colour/1,red,pear,ripe             | A row has 4 values",
      })
  void refusesATestFileThatItWouldMisread(String rows, String cause) throws Exception {
    files.write("test.csv", rows.replace('/', '\n') + "\n");
    String message =
        assertThrows(Exception.class, () -> text("-t @fruit.csv -T @test.csv")).getMessage();
    assertTrue(message.contains(cause), message);
  }

  @Test
  void aHostProgramGetsAnExceptionAndLivesOn() {
    LazyExplain tool = new LazyExplain();
    String message =
        assertThrows(
                IllegalArgumentException.class,
                () -> tool.run(tool, new String[] {"-t", "none.arff"}))
            .getMessage();
    assertEquals("LazyExplain: There is no file none.arff.", message);
  }
}
