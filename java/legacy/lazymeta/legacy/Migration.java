package lazymeta.legacy;

import java.util.ArrayList;
import java.util.List;
import lazymeta.FittedModel;
import lazymeta.core.Metric;
import lazymeta.core.Neighbourhood;
import lazymeta.data.Groups;
import lazymeta.data.TrainingSet;
import lazymeta.engine.Engine;
import lazymeta.engine.Member;
import lazymeta.kernel.IndexKind;
import lazymeta.kernel.Kernel;
import lazymeta.kernel.SpaceKind;
import lazymeta.local.LocalLearner;
import lazymeta.model.Model;
import lazymeta.model.PaperModel;
import lazymeta.search.MirroredRows;
import lazymeta.search.RowMirror;
import lazymeta.search.SeenRanges;
import lazymeta.tuning.Choice;
import lazymeta.tuning.PaperStrategy;
import weka.classifiers.Classifier;
import weka.core.Instances;
import weka.core.NormalizableDistance;

/**
 * Opens models of format 1. That was Java serialization of the classes of release 0.1.0, so the
 * other packages in this source folder keep their names and fields, and nothing else of them.
 */
public final class Migration {
  private Migration() {}

  /** The model for what a classifier saved, which is null before a build. */
  public static Model model(Object object) throws Exception {
    if (object == null) {
      return null;
    }
    FittedModel saved = (FittedModel) object;
    if (saved.strategy instanceof PaperStrategy options) {
      return new PaperModel(
          local(saved.engine, new Metric(options.metric.distance, options.metric.normalize)),
          neighbourhood(options.radius, options.k, options.kernel, options.weights),
          SpaceKind.PLAIN,
          new Choice(neighbourhood(saved.plan.members[0]), saved.plan.report, saved.plannedRows));
    }
    List<Format1Member> members = new ArrayList<>();
    for (Member member : saved.plan.members) {
      double share = saved.plan.shares[members.size()];
      members.add(
          new Format1Member(member.metric.space, neighbourhood(member), member.smoothing, share));
    }
    return new Format1Blend(local(saved.engine, Metric.SCALED), members, saved.plan.report);
  }

  /** The mirror for what NativeNNSearch saved, which may be null. */
  public static RowMirror mirror(
      Object object, Instances rows, NormalizableDistance function, IndexKind index) {
    MirroredRows saved = (MirroredRows) object;
    if (saved == null
        || saved.normalize == function.getDontNormalize()
        || saved.inverted != function.getInvertSelection()
        || !saved.attributes.equals(function.getAttributeIndices())) {
      return null;
    }
    SeenRanges ranges =
        new SeenRanges(saved.ranges.min, saved.ranges.max, saved.ranges.withoutZero);
    return new RowMirror(rows, function, index, ranges, saved.used, saved.ranged);
  }

  private static LocalLearner local(Engine saved, Metric metric) throws Exception {
    Instances header = saved.training.schema.header;
    boolean datesAsNumbers = !header.equalHeaders(saved.training.rows);
    TrainingSet training =
        new TrainingSet(header, datesAsNumbers, saved.training.dropped, Groups.NONE);
    training.rows().addAll(saved.training.rows);
    return new LocalLearner(training, (Classifier) saved.template, metric, saved.seed);
  }

  private static Neighbourhood neighbourhood(Member member) {
    lazymeta.kernel.Neighbourhood saved = member.neighbourhood;
    return neighbourhood(saved.radius, saved.k, saved.kernel, saved.weights).atMost(saved.most);
  }

  private static Neighbourhood neighbourhood(double radius, int k, Kernel kernel, boolean weights) {
    return k > 0
        ? Neighbourhood.nearest(k, kernel, weights)
        : Neighbourhood.within(radius, kernel, weights);
  }
}
