package lazymeta.local;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import java.util.List;
import lazymeta.bench.Data;
import lazymeta.core.Dataset;
import lazymeta.core.LocalSet;
import lazymeta.core.Metric;
import lazymeta.core.Neighbourhood;
import lazymeta.core.QueryRows;
import lazymeta.data.Groups;
import lazymeta.kernel.Kernel;
import lazymeta.work.Measures;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weka.classifiers.functions.SMO;
import weka.classifiers.functions.supportVector.CachedKernel;
import weka.core.Instances;

/** The shortcuts that {@code ShortcutsTest} finds harmless are taken on its kind of data. */
class ShortcutsFireTest {
  private final Instances flat = Data.uniform(600, 2, 1);

  private LocalLearner local(String learner) throws Exception {
    return LocalLearner.of(flat, Groups.NONE, Data.scheme(learner), Metric.SCALED, 1);
  }

  private LocalSet setOf(LocalLearner local, Neighbourhood neighbourhood) throws Exception {
    return local.dataset()
        .select(QueryRows.of(flat.get(0)), List.of(neighbourhood), 1, Dataset.QUERY)[0][0];
  }

  @ParameterizedTest
  @CsvSource({
    ".trees.J48, true",
    ".rules.PART, true",
    ".bayes.NaiveBayes, false",
    ".trees.J48 -M 3, false"
  })
  void copiesAreFoldedOnlyWhereThatIsExact(String learner, boolean folded) throws Exception {
    LocalLearner local = local(learner);
    LocalSet set = setOf(local, Neighbourhood.within(0.3, Kernel.INVERSE, false));
    Instances rows = local.learner().shortcuts().rowsOf(set, local.training());
    assertEquals(folded, rows.size() < set.entries());
    assertEquals(set.entries(), rows.sumOfWeights());
  }

  @ParameterizedTest
  @ValueSource(strings = {".trees.J48", ".rules.PART", ".functions.SMO"})
  void rowsOfOneClassTrainNoModel(String learner) throws Exception {
    LocalLearner local = local(learner);
    local.answerOne(
        QueryRows.of(flat.get(0)),
        local.members(List.of(Neighbourhood.nearest(1, Kernel.INVERSE, false))));
    assertEquals(0, local.measures().value(Measures.NAMES.indexOf("measureLearnerCpuShare")));
  }

  @Test
  void smoWorksOutAKernelValueOnceAndOnlyWhenAsked() throws Exception {
    SMO smo = new SMO();
    local(".functions.SMO").learner().shortcuts().prepare(smo);
    CachedKernel kernel = (CachedKernel) CachedKernel.makeCopy(smo.getKernel());
    kernel.buildKernel(flat);
    assertEquals(kernel.eval(3, 7, flat.get(3)), kernel.eval(7, 3, flat.get(7)));
    assertEquals(List.of(1, 1), List.of(kernel.numEvals(), kernel.numCacheHits()));
    assertInstanceOf(RememberingKernel.class, kernel);
  }

  @ParameterizedTest
  @CsvSource({
    ".rules.PART, true",
    ".bayes.NaiveBayesMultinomial, true",
    ".rules.PART -U, false",
    ".trees.J48, false"
  })
  void someLearnersAreTrainedOnlyAsFarAsTheQueryNeeds(String learner, boolean partly)
      throws Exception {
    assertEquals(
        partly, local(learner).learner().shortcuts().forOneQuery(flat.get(0), false).isPresent());
  }
}
