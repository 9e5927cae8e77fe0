package lazymeta;

import static lazymeta.Samples.built;
import static lazymeta.Samples.rowByRow;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import lazymeta.bench.Data;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import weka.core.Instances;
import weka.gui.Logger;

/** What a model tells a GUI's log. */
class ReportingTest {
  private static final class Log implements Logger {
    private final List<String> notices = new CopyOnWriteArrayList<>();
    private final CountDownLatch reported = new CountDownLatch(1);
    private volatile String status = "";

    @Override
    public void logMessage(String message) {
      notices.add(message);
    }

    @Override
    public void statusMessage(String message) {
      status = message;
      reported.countDown();
    }
  }

  private final Log log = new Log();

  private LazyClassifier logged(LazyClassifier lazy, Instances data, String relation)
      throws Exception {
    data.setRelationName(relation);
    lazy.setLog(log);
    lazy.buildClassifier(data);
    return lazy;
  }

  @Test
  @Timeout(120)
  void aLongBatchShowsRowsDoneAndTimeLeft() throws Exception {
    AtomicInteger builds = new AtomicInteger();
    LazyClassifier lazy =
        ScriptedLearner.in(
            "LazyMeta -K 5 -num-slots 1",
            rows -> {
              if (builds.incrementAndGet() == 70) {
                log.reported.await();
              }
            });
    Instances data = Data.uniform(100, 2, 1);
    logged(lazy, data, "slow").distributionsForInstances(data);
    assertTrue(
        log.status.matches("LazyMeta predicting: 69 of 100 rows, \\d+:\\d\\d left"), log.status);
  }

  @Test
  void theFirstFailureOfTheLearnerIsLoggedOnce() throws Exception {
    LazyClassifier lazy =
        ScriptedLearner.in(
            "LazyMeta -K 3",
            rows -> {
              if (rows.size() < 20) {
                throw new IllegalArgumentException("too few rows");
              }
            });
    Instances data = Data.uniform(50, 2, 1);
    logged(lazy, data, "failing").distributionsForInstances(data);
    assertEquals(1, log.notices.size());
    assertTrue(log.notices.get(0).contains("too few rows"), log.notices::toString);
  }

  @Test
  void aLearnerThatCannotTakeTheClassIsLeftOutOfTheBlend() throws Exception {
    Instances data = Generated.table(60, 2, 0, 1, Generated::wave);
    LazyClassifier blend =
        logged((LazyClassifier) Data.scheme("LazyBlend -W .trees.J48"), data, "numbers");
    assertEquals(List.of("LazyBlend: J48 is left out. Cannot handle numeric class!"), log.notices);
    assertArrayEquals(rowByRow(built("LazyBlend", data), data), rowByRow(blend, data));
  }

  @Test
  void theSuggestedRadiusWorks() throws Exception {
    Instances data = Data.uniform(300, 12, 1);
    Instances queries = Data.uniform(50, 12, 2);
    logged((LazyClassifier) Data.scheme("LazyMeta -R 0.1"), data, "wide")
        .distributionsForInstances(queries);
    String radius = log.notices.get(0).replaceAll(".*Try -R (\\S+) .*", "$1");
    LazyClassifier better = (LazyClassifier) built("LazyMeta -R " + radius, data);
    better.distributionsForInstances(queries);
    assertEquals(0, better.getMeasure("measureCompleteSetShare"));
  }

  @Test
  void dataWithOnlyTheClassPointsAtTheSeparator() throws Exception {
    Instances bare = Data.uniform(30, 1, 1);
    bare.deleteAttributeAt(0);
    logged((LazyClassifier) Data.scheme("LazyBlend"), bare, "one column");
    assertTrue(log.notices.get(0).matches(".*ZeroR.*separator.*"), log.notices::toString);
  }

  @Test
  void tuningSaysWhenTheEagerLearnerFails() throws Exception {
    LazyClassifier lazy =
        ScriptedLearner.in(
            "LazyMeta",
            rows -> {
              throw new IllegalStateException("out of order");
            });
    logged(lazy, Data.uniform(50, 2, 1), "broken").distributionsForInstances(Data.uniform(5, 2, 2));
    assertTrue(lazy.toString().contains("out of order"), lazy::toString);
    assertTrue(log.notices.get(0).matches(".*validation.*out of order"), log.notices::toString);
    assertTrue(
        log.notices.get(1).matches(".*classes of the training rows answer.*out of order"),
        log.notices::toString);
  }
}
