package lazymeta.study;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;

/** The tests of ranks and their figure, for schemes whose errors are given. */
class StandingsTest {
  /** Answers with one attribute. The class is 0, so that value is its RMSE. */
  private static final class Echo extends AbstractClassifier {
    private static final long serialVersionUID = 1L;
    private final int attribute;

    Echo(int attribute) {
      this.attribute = attribute;
    }

    @Override
    public void buildClassifier(Instances data) {}

    @Override
    public double classifyInstance(Instance row) {
      return row.value(attribute);
    }

    @Override
    public String[] getOptions() {
      return new String[] {"-A", Integer.toString(attribute)};
    }
  }

  /** Each data set is a list of the schemes' errors. */
  private static Study study(List<String> errors) throws Exception {
    Map<String, Classifier> schemes = new LinkedHashMap<>();
    List<StudyData> sets = new ArrayList<>();
    for (String line : errors) {
      double[] values =
          Arrays.stream((line + " 0").split(" ")).mapToDouble(Double::parseDouble).toArray();
      ArrayList<Attribute> attributes = new ArrayList<>();
      for (int at = 0; at < values.length; at++) {
        attributes.add(new Attribute("a" + at));
      }
      Instances rows = new Instances("set" + sets.size(), attributes, 2);
      rows.setClassIndex(values.length - 1);
      rows.addAll(Collections.nCopies(2, new DenseInstance(1, values)));
      sets.add(new StudyData(rows, ""));
    }
    for (int at = 0; at < sets.get(0).rows.classIndex(); at++) {
      schemes.put("scheme" + at, new Echo(at));
    }
    Study study = new Study(schemes, Protocol.repeated(1, 2));
    study.run(sets, Journal.none(), 1, next -> {});
    return study;
  }

  private static String bars(List<String> errors) throws Exception {
    return new Standings(study(errors), Criterion.RMSE)
        .alike().stream().map(Arrays::toString).collect(Collectors.joining());
  }

  /** The ranks of table 6 in Demsar (2006). The probability is SciPy's. */
  @Test
  void theTableGivesThePublishedExample() throws Exception {
    String ranks =
        "4 3 2 1,1 2 3 4,4 1 2 3,4 1 3 2,4 2 3 1,1 2.5 4 2.5,3 2 4 1,2.5 2.5 4 1,4 3 2 1,"
            + "2.5 2.5 2.5 2.5,4 2.5 1 2.5,3 2 4 1,4 1 2 3,3 1 4 2";
    String table =
        new StudyTable(study(List.of(ranks.split(","))), Criterion.RMSE)
            .toString()
            .replaceAll(" +", " ");
    for (String part :
        List.of(
            "Wins/ties/losses 10/2/2 7/1/6 11/1/2\n",
            "Mean rank 3.14 2.00 2.89 1.96\n",
            "on 14 data sets finds a difference: chi-squared 9.28, p = 0.026.",
            "mean ranks is 1.25.")) {
      assertTrue(table.contains(part), table);
    }
  }

  @Test
  void barsJoinTheLongestRunsWithinTheCriticalDifference() throws Exception {
    // For four schemes, it is 2.35 on four data sets, 1.48 on ten and 0.94 on twenty-five.
    assertEquals("[1.0, 3.0][2.0, 4.0]", bars(Collections.nCopies(4, "3 1 4 2")));
    assertEquals("[1.0, 2.0][2.0, 3.0][3.0, 4.0]", bars(Collections.nCopies(10, "3 1 4 2")));
    assertEquals("", bars(Collections.nCopies(25, "3 1 4 2")));
    assertEquals("[3.5, 3.5]", bars(Collections.nCopies(25, "3 1 3 2")));
  }

  @Test
  void nothingDiffersUnlessFriedmansTestSaysSo() throws Exception {
    // The ends are 5 apart and the critical difference is 4.35, but Friedman's p is 0.057.
    assertEquals("[1.0, 6.0]", bars(Collections.nCopies(3, "1 2 2 2 2 3")));
  }

  @Test
  void aDataSetWithAMissingScoreDoesNotCount() throws Exception {
    String table = new StudyTable(study(List.of("1 2", "NaN 1", "1 3")), Criterion.RMSE).toString();
    assertTrue(
        table.matches("(?s).* 0/0/2\n +Mean rank +1.00 +2.00\n.*leave out.* on 2 data sets.*"),
        table);
  }
}
