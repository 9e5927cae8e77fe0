package lazymeta.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import lazymeta.core.Columns;
import lazymeta.core.Dataset;
import lazymeta.core.Explainer;
import lazymeta.core.QueryRows;
import lazymeta.data.TrainingSet;
import lazymeta.engine.Assessment;
import lazymeta.engine.Assessment.Reason;
import lazymeta.engine.Outline;
import lazymeta.work.Progress;
import lazymeta.work.Workers;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Utils;

/** Puts what the core says of a model's answers into the terms of the user's attributes. */
public final class Assessments {
  private final Explainable model;
  private final TrainingSet training;
  private final Explainer explainer;

  /** For a model that has been {@linkplain Explainable#prepare prepared}. */
  public Assessments(Explainable model) throws Exception {
    this.model = model;
    training = model.training();
    explainer = model.explainer();
  }

  /**
   * Assesses some rows on the workers. {@code unseen} names the attributes in which a row had a
   * label that training never saw, and which are missing in it now.
   */
  public List<Assessment> of(
      QueryRows rows, IntFunction<Collection<String>> unseen, Progress progress) throws Exception {
    Assessment[] found = new Assessment[rows.size()];
    Workers.Chunk chunk =
        (from, to) -> {
          List<Outline> outlines = model.outline(rows.part(from, to));
          QueryRows inputs = training.inputsOf(rows.part(from, to));
          Columns.Effects effects =
              explainer.reasons(
                  inputs.rows(),
                  outlines.stream().map(Outline::distribution).toArray(double[][]::new));
          Columns.Unusualness unusual =
              explainer.unusualness(withUnseen(inputs, index -> unseen.apply(from + index)));
          for (int index = 0; index < outlines.size(); index++) {
            found[from + index] =
                new Assessment(
                    training.attributeOf(training.rows().classIndex()),
                    outlines.get(index),
                    reasons(rows.get(from + index), effects, index),
                    unusual.percents[index],
                    Arrays.stream(unusual.blamed[index])
                        .mapToObj(training::attributeOf)
                        .collect(Collectors.toList()));
          }
          progress.rowsDone(to - from);
        };
    model.threads().overRows(rows.size(), () -> Dataset.TILE, false, progress, chunk);
    return List.of(found);
  }

  /** Each attribute's share of all effects on the training rows, the largest first. */
  public Map<String, Double> importance() {
    Columns.Effects effects = explainer.importance();
    double[] sizes = effects.sizes[0];
    double total = Utils.sum(sizes);
    Map<String, Double> shares = new LinkedHashMap<>();
    for (int rank = 0; rank < sizes.length && sizes[rank] > 0; rank++) {
      shares.put(training.attributeOf(effects.attributes[0][rank]).name(), sizes[rank] / total);
    }
    return shares;
  }

  private QueryRows withUnseen(QueryRows inputs, IntFunction<Collection<String>> unseen) {
    List<Instance> rows = new ArrayList<>(inputs.rows());
    for (int index = 0; index < rows.size(); index++) {
      for (String name : unseen.apply(index)) {
        Attribute attribute = training.rows().attribute(name);
        if (attribute != null && attribute.isNominal()) {
          rows.set(index, (Instance) rows.get(index).copy());
          rows.get(index).setValue(attribute.index(), attribute.numValues());
        }
      }
    }
    return inputs.with(rows);
  }

  private List<Reason> reasons(Instance row, Columns.Effects effects, int index) {
    List<Reason> reasons = new ArrayList<>();
    for (int rank = 0; rank < effects.sizes[index].length; rank++) {
      Attribute attribute = training.attributeOf(effects.attributes[index][rank]);
      // Only the row's own header has its text.
      Attribute own = attribute.isString() ? row.attribute(attribute.index()) : attribute;
      reasons.add(
          new Reason(
              own,
              row.value(own.index()),
              effects.typicalValues[index][rank],
              effects.sizes[index][rank]));
    }
    return reasons;
  }
}
