package lazymeta;

import static lazymeta.Samples.awkward;
import static lazymeta.Samples.built;
import static lazymeta.Samples.rowByRow;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import lazymeta.bench.Data;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import weka.classifiers.AbstractClassifier;
import weka.core.Instance;
import weka.core.Instances;

/** Answers depend on neither threads nor order, and Stop leaves nothing running or half built. */
@Timeout(120)
class ThreadsTest {
  private final Instances data = awkward(160, 2, false);

  static Stream<String> schemes() {
    return Stream.concat(
        Samples.allSchemes(),
        Stream.of("LazyMeta -R 0.1 -W .functions.SMO", "LazyMeta -R 0 -W .bayes.NaiveBayes -- -D"));
  }

  @ParameterizedTest
  @MethodSource("schemes")
  void eightThreadsGetTheAnswersOfOne(String scheme) throws Exception {
    double[][] expected =
        rowByRow(built(scheme.replaceFirst("^Lazy\\w+", "$0 -num-slots 1"), data), data);
    AbstractClassifier shared = built(scheme, data);
    List<Callable<double[][]>> callers = new ArrayList<>();
    callers.addAll(Collections.nCopies(4, () -> rowByRow(shared, data)));
    callers.addAll(Collections.nCopies(4, () -> shared.distributionsForInstances(data)));
    ExecutorService threads = Executors.newFixedThreadPool(8);
    for (Future<double[][]> answers : threads.invokeAll(callers)) {
      assertArrayEquals(expected, answers.get());
    }
    threads.shutdown();
  }

  @Test
  void aLearnerThatRemembersQueriesDoesNotMakeTheirOrderMatter() throws Exception {
    AbstractClassifier lazy = built("LazyMeta -R 0 -W .lazy.IBk -- -K 5", data);
    double[][] before = rowByRow(lazy, data);
    Instance far = (Instance) data.get(0).copy();
    far.setValue(data.attribute("free"), 1e6);
    lazy.distributionForInstance(far);
    assertArrayEquals(before, rowByRow(lazy, data));
  }

  @ParameterizedTest
  @MethodSource("lazymeta.Samples#allSchemes")
  void changingTheCallersDataChangesNoPrediction(String scheme) throws Exception {
    Instances own = awkward(160, 2, false);
    AbstractClassifier classifier = built(scheme, own);
    own.forEach(row -> row.setValue(own.attribute("free"), 0));
    own.forEach(row -> row.setWeight(row.classValue()));
    own.renameAttributeValue(own.classIndex(), 0, "other");
    own.randomize(new Random(1));
    own.deleteAttributeAt(own.attribute("grid").index());
    own.clear();
    assertArrayEquals(rowByRow(built(scheme, data), data), rowByRow(classifier, data));
  }

  @ParameterizedTest
  @ValueSource(strings = {"LazyMeta -K 9", "LazyMeta -R 0", "LazyMeta", "LazyBlend"})
  void anInterruptStopsABuildOrBatch(String scheme) throws Exception {
    // The learner hangs and ignores interrupts, so the caller returns only if it does not wait.
    CountDownLatch training = new CountDownLatch(1);
    CompletableFuture<Void> release = new CompletableFuture<>();
    Set<Thread> workers = ConcurrentHashMap.newKeySet();
    AtomicInteger builds = new AtomicInteger();
    LazyClassifier lazy =
        ScriptedLearner.in(
            scheme,
            rows -> {
              workers.add(Thread.currentThread());
              builds.incrementAndGet();
              training.countDown();
              release.join();
              Thread.interrupted();
            });
    Callable<double[][]> job =
        () -> {
          lazy.buildClassifier(data);
          return lazy.distributionsForInstances(data);
        };
    FutureTask<double[][]> stopped = new FutureTask<>(job);
    Thread caller = new Thread(stopped);
    caller.start();
    training.await();
    caller.interrupt();
    assertInstanceOf(
        InterruptedException.class,
        assertThrows(ExecutionException.class, stopped::get).getCause());

    release.complete(null);
    while (workers.stream().anyMatch(ThreadsTest::isAtWork)) {
      Thread.sleep(5);
    }
    assertEquals(workers.size(), builds.get(), "no worker starts a second model");
    LazyClassifier fresh = ScriptedLearner.in(scheme, rows -> {});
    fresh.buildClassifier(data);
    assertArrayEquals(fresh.distributionsForInstances(data), job.call());
  }

  private static boolean isAtWork(Thread worker) {
    return Stream.of(worker.getStackTrace())
        .anyMatch(frame -> frame.getClassName().startsWith("lazymeta."));
  }

  @Test
  void anErrorOrAWrappedInterruptionInTheLearnerPropagates() throws Exception {
    for (Throwable thrown :
        List.of(new OutOfMemoryError(), new RuntimeException(new InterruptedException()))) {
      LazyClassifier lazy =
          ScriptedLearner.in(
              "LazyMeta -K 9",
              rows -> {
                if (thrown instanceof Error error) {
                  throw error;
                }
                throw (Exception) thrown;
              });
      lazy.buildClassifier(data);
      Throwable caught = null;
      try {
        lazy.distributionsForInstances(data);
      } catch (OutOfMemoryError | RuntimeException e) {
        caught = e;
      }
      assertSame(thrown, caught);
      assertEquals(0, lazy.getMeasure("measureFailedLocalModels"));
    }
  }

  /** A program whose learner always fails beyond repair. */
  static final class Failing {
    public static void main(String[] args) throws Exception {
      LazyClassifier lazy =
          ScriptedLearner.in(
              "LazyMeta",
              rows -> {
                throw new InternalError("out of order");
              });
      lazy.buildClassifier(Data.uniform(100, 2, 1));
      lazy.distributionsForInstances(Data.uniform(100, 2, 2));
    }
  }

  @Test
  void theJvmExitsByItselfAfterALearnerThrows(@TempDir Path folder) throws Exception {
    Jvm.Outcome outcome = Jvm.likeThis(folder).run(Failing.class.getName());
    assertEquals(1, outcome.status);
    assertTrue(outcome.err.contains("out of order"), outcome::toString);
  }
}
