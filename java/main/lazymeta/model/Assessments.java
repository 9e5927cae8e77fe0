package lazymeta.model;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lazymeta.core.Columns;
import lazymeta.core.Dataset;
import lazymeta.core.Drift;
import lazymeta.core.Explainer;
import lazymeta.core.QueryRows;
import lazymeta.data.TrainingSet;
import lazymeta.engine.Assessment;
import lazymeta.engine.Assessment.Reason;
import lazymeta.engine.Outline;
import lazymeta.engine.Player;
import lazymeta.engine.Policy;
import lazymeta.work.Progress;
import lazymeta.work.Reporter;
import lazymeta.work.Workers;
import weka.core.Attribute;
import weka.core.Instance;

/** Puts what the core says of a model's answers into the terms of the user's attributes. */
public final class Assessments {
  public final Policy policy;

  private final Explainable model;
  private final TrainingSet training;
  private final Explainer explainer;
  private final Columns.Importance importance;

  /** By the input that leads each. */
  private final Map<Integer, Player> players = new HashMap<>();

  /** For a model that has been {@linkplain Explainable#prepare prepared}. */
  public Assessments(Explainable model, Policy policy) throws Exception {
    this.model = model;
    this.policy = policy;
    training = model.training();
    explainer = model.explainer();
    importance = explainer.importance(policy.positive);
    for (int rank = 0; rank < importance.attributes.length; rank++) {
      int input = importance.attributes[rank];
      players.put(
          input,
          new Player(
              training.attributeOf(input),
              importance.typicalValues[rank],
              attributesOf(importance.nearCopies[rank]),
              attributesOf(importance.bands[rank])));
    }
  }

  /** Assesses rows that a program has given. */
  public static List<Assessment> of(
      Explainable model, List<Instance> queries, Policy policy, Reporter reporter)
      throws Exception {
    model.prepare(reporter);
    List<Instance> rows = queries.stream().map(model.training().schema()::onOwnClock).toList();
    try (Progress progress = reporter.progress("assessing", queries.size())) {
      return new Assessments(model, policy)
          .of(QueryRows.of(rows), index -> List.of(), true, progress);
    }
  }

  private List<Attribute> attributesOf(int[] inputs) {
    return IntStream.of(inputs)
        .mapToObj(training::attributeOf)
        .collect(Collectors.toUnmodifiableList());
  }

  /**
   * Assesses some rows on the workers. {@code unseen} names the attributes in which a row had a
   * label that training never saw, and which are missing in it now.
   */
  public List<Assessment> of(
      QueryRows rows,
      IntFunction<Collection<String>> unseen,
      boolean withReasons,
      Progress progress)
      throws Exception {
    Assessment[] found = new Assessment[rows.size()];
    Workers.Chunk chunk =
        (from, to) -> {
          List<Outline> outlines = model.outline(rows.part(from, to), policy.confidence);
          QueryRows inputs = training.inputsOf(rows.part(from, to));
          double[][] answers =
              outlines.stream().map(Outline::distribution).toArray(double[][]::new);
          Columns.Effects effects =
              withReasons ? explainer.effects(inputs.rows(), answers, policy.positive) : null;
          Columns.Unusualness unusual =
              explainer.unusualness(
                  inputs.with(withUnseen(inputs.rows(), index -> unseen.apply(from + index))));
          for (int index = 0; index < outlines.size(); index++) {
            found[from + index] =
                new Assessment(
                    training.attributeOf(training.rows().classIndex()),
                    outlines.get(index),
                    withReasons
                        ? breakdown(rows.get(from + index), effects, index)
                        : Assessment.Breakdown.NONE,
                    unusual.percents[index],
                    attributesOf(unusual.blamed[index]));
          }
          progress.rowsDone(to - from);
        };
    model.threads().overRows(rows.size(), () -> Dataset.TILE, false, progress, chunk);
    return List.of(found);
  }

  /**
   * The mean size of each attribute's effects on the training rows, the largest first. Their values
   * are NaN.
   */
  public List<Reason> importance() {
    return IntStream.range(0, players.size())
        .filter(rank -> importance.sizes[rank] > 0)
        .mapToObj(rank ->
            new Reason(
                players.get(importance.attributes[rank]),
                Double.NaN,
                importance.sizes[rank],
                List.of()))
        .toList();
  }

  /** The attributes in which some rows differ from these training rows, the most first. */
  public Map<Attribute, Drift> drift(
      IntStream places, List<Instance> rows, IntFunction<Collection<String>> unseen) {
    List<Instance> before = places.mapToObj(training.rows()::get).toList();
    Map<Attribute, Drift> found = new LinkedHashMap<>();
    explainer
        .drift(before, withUnseen(training.inputsOf(rows), unseen))
        .forEach(drift -> found.put(training.attributeOf(drift.attribute), drift));
    return found;
  }

  private List<Instance> withUnseen(List<Instance> inputs, IntFunction<Collection<String>> unseen) {
    List<Instance> rows = new ArrayList<>(inputs);
    for (int index = 0; index < rows.size(); index++) {
      for (String name : unseen.apply(index)) {
        Attribute attribute = training.rows().attribute(name);
        if (attribute != null && attribute.isNominal()) {
          rows.set(index, (Instance) rows.get(index).copy());
          rows.get(index).setValue(attribute.index(), attribute.numValues());
        }
      }
    }
    return rows;
  }

  /** Most effects are never read, so each becomes an object only then. */
  private Assessment.Breakdown breakdown(Instance given, Columns.Effects effects, int query) {
    Instance row = (Instance) given.copy();
    List<Reason> all =
        new AbstractList<>() {
          @Override
          public int size() {
            return players.size();
          }

          @Override
          public Reason get(int index) {
            return reason(row, effects, query * size() + Objects.checkIndex(index, size()));
          }
        };
    return new Assessment.Breakdown(
        effects.labels[query], effects.averages[query], all, effects.reasons[query]);
  }

  private Reason reason(Instance row, Columns.Effects effects, int place) {
    Player player = players.get(effects.attributes[place]);
    int index = player.attribute.index();
    int worded = Arrays.binarySearch(effects.worded, place);
    return new Reason(
        // Only the row's own header has its text.
        player.attribute.isString()
            ? new Player(row.attribute(index), Double.NaN, List.of(), List.of())
            : player,
        row.value(index),
        effects.sizes[place],
        worded < 0 ? List.of() : List.of(effects.words[worded]));
  }
}
