package lazymeta.data;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.io.IOException;
import java.io.StringReader;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SerializedObject;
import weka.core.converters.ArffLoader;

/** The training rows keep their texts. Each test runs without and with a group. */
class TrainingSetTest {
  private static final String LONG = "word ".repeat(60).strip();
  private static final String HEADER =
      "@relation r\n@attribute who string\n@attribute remark string\n@attribute y numeric\n@data\n";
  private static final String ROWS = "a,late,1\na,unused,?\nb,'" + LONG + "',2\nc,?,3\nc,late,4\n";
  private static final List<String> KEPT = List.of("late", LONG, "?", "late");

  private static Instances data(String rows) throws IOException {
    Instances data = new Instances(new StringReader(HEADER + rows));
    data.setClassIndex(2);
    return data;
  }

  private static String remark(Instance row) {
    int index = row.dataset().attribute("remark").index();
    return row.isMissing(index) ? "?" : row.stringValue(index);
  }

  private static List<String> remarks(TrainingSet training) {
    return training.rows().stream().map(TrainingSetTest::remark).toList();
  }

  @ParameterizedTest
  @ValueSource(ints = {Groups.NONE, 0})
  void aBuildKeepsTextsAndLeavesTheCallersHeader(int group) throws Exception {
    Instances data = data(ROWS);
    TrainingSet training = TrainingSet.of(data, false, group);
    training.offer(data("d,new,5\n").get(0));
    assertEquals(List.of("late", LONG, "?", "late", "new"), remarks(training));
    assertEquals("new", remark(training.asGiven(4)));
    assertEquals(data(ROWS).toString(), data.toString());
    assertEquals(3, data.attribute("remark").numValues());

    BitSet first = new BitSet();
    first.set(0);
    assertEquals(List.of(LONG, "?", "late", "new"), remarks(training.without(first)));
  }

  @ParameterizedTest
  @ValueSource(ints = {Groups.NONE, 0})
  void updatesKeepTextsThatALoaderOverwrites(int group) throws Exception {
    ArffLoader.ArffReader reader =
        new ArffLoader.ArffReader(new StringReader(HEADER + ROWS), 0, false);
    Instances header = reader.getStructure();
    header.setClassIndex(2);
    TrainingSet training = TrainingSet.of(header, false, group);
    for (Instance row; (row = reader.readInstance(header)) != null; ) {
      row.setDataset(header);
      training.offer(row);
    }
    assertEquals(1, header.attribute("remark").numValues(), "the loader reuses index 0");
    assertEquals(KEPT, remarks(training));
  }

  @ParameterizedTest
  @ValueSource(ints = {Groups.NONE, 0})
  void aQueryKeepsItsOwnText(int group) throws Exception {
    TrainingSet training = TrainingSet.of(data(ROWS), false, group);
    Instances queries = data("a,other,1\na,late,1\n");
    List<Instance> inputs = training.inputsOf(queries);
    assertEquals("other", remark(inputs.get(0)));
    assertEquals("late", remark(training.masked(inputs.get(1))));
    assertEquals(2, training.rows().attribute("remark").numValues());
    RowKey first = new RowKey(training.rows().get(0));
    assertNotEquals(first, new RowKey(inputs.get(0)));
    assertEquals(first, new RowKey(inputs.get(1)));
  }

  @ParameterizedTest
  @ValueSource(ints = {Groups.NONE, 0})
  void theSavedHeaderRestoresTheTexts(int group) throws Exception {
    TrainingSet training = TrainingSet.of(data(ROWS), false, group);
    Instances saved = (Instances) new SerializedObject(training.headerWithTexts()).getObject();
    TrainingSet loaded = new TrainingSet(saved, false, training.dropped(), group);
    loaded.restoreTexts(saved);
    loaded.rows().addAll(training.rows());
    assertEquals(KEPT, remarks(loaded));
  }
}
