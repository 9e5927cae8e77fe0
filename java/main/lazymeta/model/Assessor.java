package lazymeta.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lazymeta.core.Dataset;
import lazymeta.core.Profile;
import lazymeta.core.QueryRows;
import lazymeta.engine.Assessment;
import lazymeta.engine.Assessment.Reason;
import lazymeta.engine.Outline;
import lazymeta.local.LocalLearner;
import lazymeta.work.Progress;
import lazymeta.work.Workers;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/**
 * Assesses a model's answers. The core's profile picks a few of a row's values. Each is replaced by
 * an ordinary value, and the change in the model's answer is its effect.
 */
public final class Assessor {
  private static final int MOST_REASONS = 4;

  /**
   * A reason is dropped if it is below this share of the strongest one, or changes a probability by
   * less than the next constant.
   */
  private static final double LEAST_SHARE = 0.1;

  private static final double LEAST_PROBABILITY = 0.005;

  /** The training rows whose reasons rank the attributes. */
  private static final int ROWS_FOR_IMPORTANCE = 200;

  private final Explainable model;
  private final LocalLearner local;
  private final Instances header;

  /** For a model that has been {@linkplain Explainable#prepare prepared}. */
  public Assessor(Explainable model) {
    this.model = model;
    local = model.local();
    header = local.training().schema().header();
  }

  /**
   * Assesses some rows on the workers. {@code unseen} names the attributes in which a row had a
   * label that training never saw, and which are missing in it now.
   */
  public List<Assessment> assess(
      QueryRows rows, IntFunction<Collection<String>> unseen, Progress progress) throws Exception {
    return assess(rows, unseen, MOST_REASONS, progress);
  }

  /** The same without reasons, each of which costs a further prediction. */
  public List<Assessment> assessBriefly(
      QueryRows rows, IntFunction<Collection<String>> unseen, Progress progress) throws Exception {
    return assess(rows, unseen, 0, progress);
  }

  private List<Assessment> assess(
      QueryRows rows, IntFunction<Collection<String>> unseen, int mostReasons, Progress progress)
      throws Exception {
    Assessment[] found = new Assessment[rows.size()];
    Workers.Chunk chunk =
        (from, to) -> {
          QueryRows queries = rows.part(from, to);
          List<Outline> outlines = model.outline(queries);
          List<Profile.Verdict> verdicts =
              judge(queries, index -> unseen.apply(from + index), mostReasons);
          List<List<Reason>> reasons =
              mostReasons == 0
                  ? Collections.nCopies(queries.size(), List.of())
                  : reasons(
                      queries,
                      verdicts,
                      index -> Utils.maxIndex(outlines.get(index).distribution()));
          for (int index = 0; index < queries.size(); index++) {
            Profile.Verdict verdict = verdicts.get(index);
            List<Attribute> blamed =
                Arrays.stream(verdict.blamed())
                    .mapToObj(this::attribute)
                    .collect(Collectors.toList());
            found[from + index] =
                new Assessment(
                    header, outlines.get(index), reasons.get(index), verdict.unusualness(), blamed);
          }
          progress.rowsDone(queries.size());
        };
    local.threads().overRows(rows.size(), () -> Dataset.TILE, false, progress, chunk);
    return List.of(found);
  }

  /** Each attribute's share of all effects on some training rows, the largest first. */
  public Map<String, Double> importance() throws Exception {
    int all = local.training().rows().size();
    int count = Math.min(all, ROWS_FOR_IMPORTANCE);
    QueryRows rows =
        model.probes(
            IntStream.range(0, count).map(step -> (int) ((long) step * all / count)).toArray());
    List<double[]> answers = model.sketch(rows);
    Map<String, Double> effects = new TreeMap<>();
    for (List<Reason> ofRow :
        reasons(
            rows,
            judge(rows, index -> List.of(), MOST_REASONS),
            index -> Utils.maxIndex(answers.get(index)))) {
      ofRow.forEach(
          reason ->
              effects.merge(
                  reason.attribute().name(), Math.abs(reason.effect()) / count, Double::sum));
    }
    double total = effects.values().stream().mapToDouble(effect -> effect).sum();
    Map<String, Double> shares = new LinkedHashMap<>();
    effects.entrySet().stream()
        .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
        .forEach(entry -> shares.put(entry.getKey(), entry.getValue() / total));
    return shares;
  }

  /** The user's attribute at a place among those that are learned from. */
  private Attribute attribute(int input) {
    return header.attribute(local.training().rows().attribute(input).name());
  }

  private List<Profile.Verdict> judge(
      QueryRows queries, IntFunction<Collection<String>> unseen, int mostReasons)
      throws InterruptedException {
    List<Instance> inputs = local.training().inputsOf(queries.rows());
    for (int index = 0; index < inputs.size(); index++) {
      for (String name : unseen.apply(index)) {
        Attribute attribute = local.training().rows().attribute(name);
        if (attribute != null && attribute.isNominal()) {
          inputs.set(index, changed(inputs.get(index), attribute, attribute.numValues()));
        }
      }
    }
    return local.profile().judge(queries.with(inputs), mostReasons);
  }

  private static Instance changed(Instance row, Attribute attribute, double value) {
    Instance copy = (Instance) row.copy();
    copy.setValue(attribute.index(), value);
    return copy;
  }

  /** {@code label} gives the label whose probability matters for a query; 0 for a numeric class. */
  private List<List<Reason>> reasons(
      QueryRows queries, List<Profile.Verdict> verdicts, IntUnaryOperator label) throws Exception {
    List<Instance> variants = new ArrayList<>();
    IntStream.Builder sources = IntStream.builder();
    for (int index = 0; index < queries.size(); index++) {
      Profile.Verdict verdict = verdicts.get(index);
      variants.add(queries.get(index));
      sources.add(index);
      for (int contrast = 0; contrast < verdict.contrasts(); contrast++) {
        sources.add(index);
        variants.add(
            changed(
                queries.get(index),
                attribute(verdict.attribute(contrast)),
                verdict.value(contrast)));
      }
    }
    Iterator<double[]> answers =
        model.sketch(queries.variants(variants, sources.build())).iterator();
    List<List<Reason>> all = new ArrayList<>();
    for (int index = 0; index < queries.size(); index++) {
      Profile.Verdict verdict = verdicts.get(index);
      int output = label.applyAsInt(index);
      double own = answers.next()[output];
      List<Reason> reasons = new ArrayList<>();
      for (int contrast = 0; contrast < verdict.contrasts(); contrast++) {
        Attribute attribute = attribute(verdict.attribute(contrast));
        reasons.add(
            new Reason(
                attribute,
                queries.get(index).value(attribute.index()),
                verdict.value(contrast),
                own - answers.next()[output]));
      }
      all.add(strongest(reasons));
    }
    return all;
  }

  private List<Reason> strongest(List<Reason> reasons) {
    reasons.sort(Comparator.comparingDouble(reason -> -Math.abs(reason.effect())));
    double floor = header.classAttribute().isNominal() ? LEAST_PROBABILITY : 0;
    double least =
        reasons.isEmpty() ? 0 : Math.max(floor, LEAST_SHARE * Math.abs(reasons.get(0).effect()));
    reasons.removeIf(reason -> Math.abs(reason.effect()) <= least);
    return reasons;
  }
}
