package lazymeta.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lazymeta.data.Rows;
import lazymeta.engine.Assessment;
import lazymeta.engine.Assessment.Reason;
import lazymeta.engine.Policy;
import weka.classifiers.meta.LazyBlend;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/**
 * LazyBlend's effects beside Shapley values that are sampled from its own predictions. Of each
 * table's rows, half are among the highest answers.
 */
final class Reasons {
  static final String TITLE = "Reasons beside sampled Shapley values";

  private static final int ROWS = 20;
  private static final int ORDERS = 200;

  /** Tables that come as one file are used up to this many attributes. */
  private static final int MOST_ATTRIBUTES = 40;

  /** A first reason is right if its true size is at least this share of the largest. */
  private static final double NEARLY_FIRST = 0.8;

  private final DoubleSummaryStatistics correlations = new DoubleSummaryStatistics();
  private final DoubleSummaryStatistics firsts = new DoubleSummaryStatistics();
  private final DoubleSummaryStatistics signs = new DoubleSummaryStatistics();
  private final Random random = new Random(1);

  void print(List<Path> files) throws Exception {
    System.out.printf("%n%s: their correlation%n%n", TITLE);
    for (Path file : files) {
      if (Pairs.isTraining(file)) {
        compare(Data.read(file), Data.read(Pairs.testOf(file)));
      } else if (!Pairs.isPart(file) && Data.read(file).numAttributes() <= MOST_ATTRIBUTES + 1) {
        Instances[] fold = Holdout.folds(Data.read(file), false).get(0);
        compare(fold[0], fold[1]);
      }
    }
    System.out.printf(
        Locale.ROOT,
        "Mean %.3f, least %.3f. The first reason is right in %.1f %% of rows, and %.1f %% of the"
            + " first three signs.%n",
        correlations.getAverage(),
        correlations.getMin(),
        100 * firsts.getAverage(),
        100 * signs.getAverage());
  }

  private void compare(Instances training, Instances test) throws Exception {
    LazyBlend blend = new LazyBlend();
    blend.buildClassifier(training);
    int rarest = Policy.rarest(blend.model().training().prior());
    double[][] answers = blend.distributionsForInstances(test);
    int[] highest = Utils.sort(Stream.of(answers).mapToDouble(answer -> -answer[rarest]).toArray());
    List<Instance> rows =
        IntStream.concat(
                Rows.evenlySpaced(test.size(), ROWS / 2),
                Rows.evenlySpaced(test.size() / 10, ROWS / 2).map(rank -> highest[rank]))
            .mapToObj(test::get)
            .toList();
    Policy policy =
        test.numClasses() == 2
            ? new Policy(rarest, Double.NaN, Assessment.CONFIDENCE)
            : Policy.DEFAULT;
    List<Assessment> found = blend.assess(rows, policy);

    DoubleStream.Builder ours = DoubleStream.builder();
    DoubleStream.Builder theirs = DoubleStream.builder();
    for (int row = 0; row < rows.size(); row++) {
      Assessment own = found.get(row);
      double[] truth = sampled(blend, training, rows.get(row), own);
      own.effects().forEach(reason -> ours.add(reason.effect()));
      DoubleStream.of(truth).forEach(theirs);
      firsts.accept(
          Math.abs(truth[0])
                  >= NEARLY_FIRST * DoubleStream.of(truth).map(Math::abs).max().orElseThrow()
              ? 1
              : 0);
      IntStream.range(0, Math.min(3, own.reasons().size()))
          .forEach(
              rank -> signs.accept(truth[rank] * own.reasons().get(rank).effect() > 0 ? 1 : 0));
    }
    double[] effects = ours.build().toArray();
    double correlation = Utils.correlation(effects, theirs.build().toArray(), effects.length);
    correlations.accept(correlation);
    System.out.printf(Locale.ROOT, "%-24s%8.3f%n", training.relationName(), correlation);
  }

  /** A value for each of the row's effects. Random training rows take on its values one by one. */
  private double[] sampled(LazyBlend blend, Instances training, Instance row, Assessment own)
      throws Exception {
    List<Reason> players = own.effects();
    List<Integer> order = new ArrayList<>(IntStream.range(0, players.size()).boxed().toList());
    List<Integer> turns = new ArrayList<>();
    Instances steps = training.stringFreeStructure();
    for (int walk = 0; walk < ORDERS; walk++) {
      Instance start = training.get(random.nextInt(training.size()));
      steps.add(new DenseInstance(steps.numAttributes()));
      IntStream.range(0, steps.numAttributes())
          .forEach(index -> copy(start, index, steps.lastInstance()));
      Collections.shuffle(order, random);
      for (int player : order) {
        steps.add(steps.lastInstance());
        copy(row, players.get(player).attribute().index(), steps.lastInstance());
        players
            .get(player)
            .nearCopies()
            .forEach(each -> copy(row, each.index(), steps.lastInstance()));
      }
      turns.addAll(order);
    }
    double[][] answers = blend.distributionsForInstances(steps);
    double[] values = new double[players.size()];
    for (int turn = 0; turn < turns.size(); turn++) {
      int before = turn + turn / players.size();
      values[turns.get(turn)] +=
          (answers[before + 1][own.label()] - answers[before][own.label()]) / ORDERS;
    }
    return values;
  }

  private static void copy(Instance from, int index, Instance to) {
    boolean isText = from.attribute(index).isString() && !from.isMissing(index);
    to.setValue(
        index,
        isText ? to.attribute(index).addStringValue(from.stringValue(index)) : from.value(index));
  }
}
