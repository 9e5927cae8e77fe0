package lazymeta.bench;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import lazymeta.engine.Policy;
import lazymeta.study.Extent;
import lazymeta.study.Journal;
import lazymeta.study.Protocol;
import lazymeta.study.Study;
import lazymeta.study.StudyData;
import lazymeta.workbench.ListedRow;
import lazymeta.workbench.RowList;
import lazymeta.workbench.Workbench;
import weka.classifiers.Classifier;
import weka.classifiers.meta.LazyMeta;
import weka.core.Instances;

/** LazyStudy beside the Experimenter, and the waits of the Lazy tab. */
final class StudySpeed {
  private static final int RUNS = 2;
  private static final int CLICKS = 20;
  private static final String RADII = "0.02,0.05,0.1,0.2";

  private StudySpeed() {}

  static void besideTheExperimenter() throws Exception {
    Ratios ratios =
        new Ratios(
            "LazyStudy beside the Experimenter: "
                + RUNS
                + " x 10 cross-validation of the paper's learners, eager and at its radii",
            "s");
    List<Extent> radii = Extent.parse(Extent.Kind.RADIUS, "R", RADII);
    for (String name : List.of("glass", "vehicle")) {
      Instances data = Data.paper(name);
      Stopwatch.Work ours = study(data, radii);
      ours.run();
      double peer =
          Stopwatch.once(() -> {
            for (String scheme : LearnerSpeed.LEARNERS) {
              Classifier learner = Data.scheme(scheme);
              InterfaceSpeed.experiment(learner, data, RUNS);
              for (Extent radius : radii) {
                LazyMeta lazy = (LazyMeta) radius.applyTo(new LazyMeta());
                lazy.setClassifier(learner);
                InterfaceSpeed.experiment(lazy, data, RUNS);
              }
            }
          });
      ratios.add(name, peer, Stopwatch.once(ours), "");
    }
  }

  private static Stopwatch.Work study(Instances data, List<Extent> extents) throws Exception {
    Map<String, Classifier> learners = new LinkedHashMap<>();
    for (String name : LearnerSpeed.LEARNERS) {
      learners.put(name, Data.scheme(name));
    }
    return () ->
        new Study(new LazyMeta(), learners, extents, Protocol.repeated(RUNS, Protocol.TEN))
            .run(List.of(new StudyData(data, "")), Journal.none(), 0, set -> {});
  }

  static void waitsOfTheTab() throws Exception {
    System.out.printf(
        "%nSeconds that the Lazy tab waits for LazyBlend on 30 mixed"
            + " attributes%n%10s%10s%10s%12s%10s%10s%n",
        "rows", "build", "list", "suspicion", "ranking", "click");
    for (int size : new int[] {1_000, 10_000, 100_000}) {
      Instances data = Data.mixed(size, 30, 3, 1);
      long start = System.nanoTime();
      Workbench bench = Workbench.build(Data.scheme("LazyBlend"), data, "", null);
      RowList list = bench.trainingRows();
      double build = (System.nanoTime() - start) / 1e9;
      System.out.printf(
          Locale.ROOT,
          "%,10d%10.2f%10.2f%12.2f%10.2f%10.3f%n",
          size,
          build,
          Stopwatch.once(() -> list.score(IntStream.range(0, size), Policy.DEFAULT, false, null)),
          Stopwatch.once(list::suspicion),
          Stopwatch.once(() -> bench.model().subject().assessments(Policy.DEFAULT).importance()),
          Stopwatch.once(() -> {
            for (ListedRow row : list.rows().subList(0, CLICKS)) {
              bench.explain(row, Policy.DEFAULT);
            }
          })
              / CLICKS);
    }
  }
}
