package lazymeta.workbench;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lazymeta.core.Blend;
import lazymeta.core.Dataset;
import lazymeta.core.Drift;
import lazymeta.core.QueryRows;
import lazymeta.data.Rows;
import lazymeta.data.TrainingSet;
import lazymeta.engine.Assessment;
import lazymeta.engine.Assessment.Reason;
import lazymeta.engine.Policy;
import lazymeta.model.Assessments;
import lazymeta.work.Progress;
import lazymeta.work.Reporter;
import weka.core.Attribute;
import weka.core.Instance;

/** All that a report says of a model, and of the new rows that it has scored. */
public final class Review {
  private static final int MOST_SUSPECTS = 10;

  /**
   * The rows whose effects are plotted. Training rows serve if there are fewer new ones than the
   * least.
   */
  private static final int LEAST_PLOTTED = 100;

  private static final int MOST_PLOTTED = 400;

  /** A training row whose class the other rows contradict. */
  public static final class Suspect {
    public final String name;
    public final Instance row;

    /** What a model that has not seen the row predicts. */
    public final double[] answer;

    public final double suspicion;

    Suspect(String name, Instance row, double[] answer, double suspicion) {
      this.name = name;
      this.row = row;
      this.answer = answer;
      this.suspicion = suspicion;
    }
  }

  public final SavedModel model;
  public final Tally newRows;
  public final Trial validation;
  public final Optional<Trial> onNewRows;

  /**
   * The user's, but a nominal class always has a positive label, so that effects can be compared.
   */
  public final Policy policy;

  public final List<Reason> importance;
  public final List<Assessment> plotted;
  public final Map<Attribute, Drift> drift;
  public final List<Suspect> suspects = new ArrayList<>();

  /** The number of all rows that the others contradict. */
  public final int contradicted;

  /** Takes the model's validation for these rows, and works out the rest. */
  public Review(SavedModel model, Tally newRows, Trial validation, Reporter reporter)
      throws Exception {
    this.model = model;
    this.newRows = newRows;
    this.validation = validation;
    onNewRows = newRows.trial();
    Policy given = validation.policy;
    policy = new Policy(validation.positive, given.threshold, given.confidence);

    TrainingSet training = model.subject().training();
    Assessments assessments = model.subject().assessments(policy);
    List<ListedRow> sample = newRows.sample();
    List<Instance> values = sample.stream().map(ListedRow::values).toList();
    importance = assessments.importance();
    drift =
        assessments.drift(
            randomPlaces(training, Tally.sampleSize(model.subject())),
            values,
            row -> sample.get(row).unseen.keySet());
    Stream<Instance> rows =
        values.size() < LEAST_PLOTTED
            ? randomPlaces(training, MOST_PLOTTED).mapToObj(training::asGiven)
            : Rows.evenlySpaced(values.size(), MOST_PLOTTED).mapToObj(values::get);
    try (Progress progress = reporter.progress("reviewing", 0)) {
      plotted = assessments.of(QueryRows.of(rows.toList()), row -> List.of(), true, progress);
      contradicted = findSuspects(training);
    }
  }

  private static IntStream randomPlaces(TrainingSet training, int most) {
    int size = training.rows().size();
    return size <= most
        ? IntStream.range(0, size)
        : new Random(1).ints(0, size).distinct().limit(most);
  }

  private int findSuspects(TrainingSet training) throws Exception {
    Blend judge = model.subject().model().judge();
    double[] suspicion = judge.suspicion();
    int[] all = judge.suspects(suspicion, 100);
    int[] places = IntStream.of(all).limit(MOST_SUSPECTS).toArray();
    double[][] answers =
        judge.predict(training.inputsOf(training.leftOut(places)), null, Dataset.QUERY)
            .distributions;
    for (int rank = 0; rank < places.length; rank++) {
      String name = model.ids().ofInner(training.numberOf(places[rank]));
      suspects.add(
          new Suspect(
              name, training.asGiven(places[rank]), answers[rank], suspicion[places[rank]]));
    }
    return all.length;
  }

  /**
   * The trial that says most: on the new rows if enough of them have a class, and else validation.
   */
  public Trial decisive() {
    return Trial.decisive(validation, onNewRows);
  }
}
