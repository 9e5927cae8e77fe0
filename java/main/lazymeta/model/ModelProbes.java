package lazymeta.model;

import java.util.ArrayList;
import java.util.List;
import lazymeta.core.Dataset;
import lazymeta.core.Explainer;
import lazymeta.core.QueryRows;
import lazymeta.data.TrainingSet;
import lazymeta.engine.Assessment;
import lazymeta.engine.Outline;
import lazymeta.work.Progress;
import lazymeta.work.Reporter;
import lazymeta.work.Workers;
import weka.core.Instance;

/** Has a model that involves a WEKA learner answer an explainer's probes, on the workers. */
final class ModelProbes extends Explainer.Probes {
  private final Explainable model;

  ModelProbes(Explainable model) {
    this.model = model;
  }

  @Override
  protected double[][] distributions() throws Exception {
    TrainingSet training = model.training();
    List<Instance> rows = new ArrayList<>();
    for (int probe = 0; probe < firstRows.length; probe++) {
      Instance row = training.asGiven(firstRows[probe]);
      for (int input : swapped[probe]) {
        row.setValue(
            training.attributeOf(input).index(),
            training.rows().get(secondRows[probe]).value(input));
      }
      rows.add(row);
    }
    double[][] distributions = new double[rows.size()][];
    try (Progress progress = new Reporter("Lazy").progress("finding reasons", rows.size())) {
      Workers.Chunk chunk =
          (from, to) -> {
            int probe = from;
            for (Outline outline :
                model.outline(QueryRows.of(rows.subList(from, to)), Assessment.CONFIDENCE)) {
              distributions[probe++] = outline.distribution();
            }
            progress.rowsDone(to - from);
          };
      model.threads().overRows(rows.size(), () -> Dataset.TILE, false, progress, chunk);
    }
    return distributions;
  }
}
