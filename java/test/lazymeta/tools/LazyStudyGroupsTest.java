package lazymeta.tools;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lazymeta.Samples;
import lazymeta.bench.Data;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weka.classifiers.Evaluation;
import weka.classifiers.trees.REPTree;
import weka.core.Attribute;
import weka.core.Instances;

/** LazyStudy on subjects whose class tells nothing of other subjects. */
class LazyStudyGroupsTest {
  private static final int SUBJECTS = 60;
  private static final int VISITS = 5;
  private static final String STUDY = "-runs 2 -x 4 -o @out ";
  private static final String SPY = Spy.class.getName();
  private static final List<Instances> SEEN = new CopyOnWriteArrayList<>();

  private Fixture files;

  /** Keeps its training sets. It takes no text. */
  public static final class Spy extends REPTree {
    private static final long serialVersionUID = 1L;

    @Override
    public void buildClassifier(Instances data) throws Exception {
      SEEN.add(data);
      super.buildClassifier(data);
    }
  }

  /** The whole part of x is the subject, and y is 1 or -1 by a coin for each subject. */
  @BeforeEach
  void makeFiles(@TempDir Path folder) throws Exception {
    files = new Fixture(folder);
    Random random = new Random(1);
    StringBuilder rows = new StringBuilder();
    for (int subject = 0; subject < SUBJECTS; subject++) {
      double y = random.nextBoolean() ? 1 : -1;
      for (int visit = 0; visit < VISITS; visit++) {
        rows.append(
            subject
                + ","
                + (subject + visit / 100.0)
                + ","
                + (y + random.nextGaussian() / 100)
                + "\n");
      }
    }
    files.write("visits.csv", "subject,x,y\n" + rows);
    for (String type : List.of("string", "numeric")) {
      files.write(
          type + ".arff",
          "@relation r\n@attribute subject "
              + type
              + "\n@attribute x numeric\n@attribute y numeric\n@data\n"
              + rows);
    }
    SEEN.clear();
  }

  private String study(String options) throws Exception {
    return files.output(new LazyStudy(), STUDY + options);
  }

  private double score(int cell) throws Exception {
    return Double.parseDouble(
        Files.readAllLines(files.path("out/table.csv")).get(1).split(",")[cell]);
  }

  private static List<String> inputs(Instances data) {
    return Collections.list(data.enumerateAttributes()).stream().map(Attribute::name).toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-group subject @visits.csv",
        "-group 1 @numeric.arff",
        "-group subject @string.arff",
        "-id subject @visits.csv",
        "-scheme \"LazyMeta -group 1 -K 3 -W ZeroR\" @visits.csv"
      })
  void eachRunHidesEverySubjectOnceAndWhole(String options) throws Exception {
    assertTrue(study("-num-slots 1 -scheme " + SPY + " " + options).contains("by group"));
    assertEquals(8, SEEN.size());
    Set<Set<Integer>> folds = new HashSet<>();
    for (List<Instances> run : List.of(SEEN.subList(0, 4), SEEN.subList(4, 8))) {
      int[] trainedOn = new int[SUBJECTS];
      for (Instances training : run) {
        assertEquals(List.of("x"), inputs(training));
        Set<Integer> subjects =
            training.stream().map(row -> (int) row.value(0)).collect(Collectors.toSet());
        assertEquals(SUBJECTS * 3 / 4, subjects.size());
        assertEquals(VISITS * subjects.size(), training.size());
        subjects.forEach(subject -> trainedOn[subject]++);
        folds.add(subjects);
      }
      assertTrue(IntStream.of(trainedOn).allMatch(times -> times == 3));
    }
    assertEquals(8, folds.size());
  }

  /** The nearest other subject has the wrong sign half of the time, which is an RMSE of root 2. */
  @Test
  void theScoreIsThatOfNewSubjectsInBothKindsOfStudy() throws Exception {
    study("-scheme IBk -ignore subject @visits.csv");
    assertTrue(score(1) < 0.2);
    study("-scheme IBk -group subject @visits.csv");
    double grouped = score(1);
    assertEquals(Math.sqrt(2), grouped, 0.2);
    study("-W IBk -W " + SPY + " -K 1 -no-auto -group subject @visits.csv");
    assertEquals(grouped, score(2));
    assertEquals(Math.sqrt(2), score(5), 0.2);
    assertEquals(
        Set.of(List.of("x")),
        SEEN.stream().map(LazyStudyGroupsTest::inputs).collect(Collectors.toSet()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"LazyBlend", "LazyMeta -K auto -W ZeroR"})
  void ourSchemesScoreAsIfBuiltWithTheGroup(String scheme) throws Exception {
    study("-num-slots 1 -scheme \"" + scheme + "\" -scheme " + SPY + " -group 1 @numeric.arff");
    Instances all = Data.read(files.path("numeric.arff"));
    double told = 0;
    double untold = 0;
    for (Instances seen : SEEN) {
      Instances training = new Instances(all, 0);
      seen.forEach(
          row -> all.stream().filter(each -> each.value(1) == row.value(0)).forEach(training::add));
      Instances test = new Instances(all);
      test.removeIf(row -> training.stream().anyMatch(each -> each.value(0) == row.value(0)));
      told += rmse(scheme + " -group subject", training, test) / SEEN.size();
      training.deleteAttributeAt(0);
      test.deleteAttributeAt(0);
      untold += rmse(scheme, training, test) / SEEN.size();
    }
    assertEquals(told, score(1), 1e-12);
    assertNotEquals(untold, score(1), 0.01);
  }

  private static double rmse(String scheme, Instances training, Instances test) throws Exception {
    Evaluation evaluation = new Evaluation(training);
    evaluation.evaluateModel(Samples.built(scheme, training), test);
    return evaluation.rootMeanSquaredError();
  }

  @Test
  void rowsWithoutAGroupAreDealtOneByOne() throws Exception {
    files.write(
        "gaps.csv", Files.readString(files.path("visits.csv")).replaceAll("(?m)^[1-9]\\d*,", ","));
    study("-scheme IBk -group subject @gaps.csv");
    assertTrue(score(1) < 0.5);
  }

  @Test
  void onlyASchemeThatTakesTextGetsIt() throws Exception {
    files.write(
        "words.arff",
        Files.readString(files.path("string.arff"))
            .replaceAll("(?m)^\\d+,[^,]+,(-?)", "word$1is,0,$1")
            .replace("word-is", "down")
            .replace("wordis", "up"));
    assertFalse(study("-scheme LazyBlend -scheme " + SPY + " @words.arff").contains("by group"));
    assertEquals(List.of("x"), inputs(SEEN.get(0)));
    assertTrue(score(1) < 0.2);
    assertEquals(1, score(4), 0.1);
  }
}
