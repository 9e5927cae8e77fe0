package lazymeta.local;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import lazymeta.core.Dataset;
import lazymeta.core.LocalSet;
import lazymeta.core.Neighbours;
import lazymeta.core.QueryRows;
import lazymeta.data.LocalClasses;
import lazymeta.data.TrainingSet;
import lazymeta.engine.Explanation;
import weka.classifiers.Classifier;
import weka.core.Instance;
import weka.core.Instances;

/**
 * Reconstructs the rows and the model behind a member's answer, which a plain prediction discards.
 */
public final class Cases {
  private final LocalLearner local;
  private final QueryRows inputs;
  private final Instance query;

  /** For one query that has been answered. */
  public Cases(LocalLearner local, QueryRows asked) {
    this.local = local;
    inputs = local.training().inputsOf(asked);
    query = local.training().masked(inputs.get(0));
  }

  /** The explanation of a distribution that these parts make up. */
  public Explanation of(double[] distribution, List<Explanation.Part> parts) {
    Callable<double[]> eager =
        () -> Objects.requireNonNullElse(eager().predict(query), local.training().prior());
    return new Explanation(local.training().schema().header(), distribution, eager, parts);
  }

  /** The cases and the model behind a member's answer. */
  public Explanation.Evidence evidence(Member member, Answer answer) throws Exception {
    double nearest = member.dataset().relativeDistances(List.of(query), inputs.exclusions(), 1)[0];
    return new Explanation.Evidence(
        neighbours(member.dataset(), answer.set()),
        model(answer),
        answer.source() == Answer.Source.LOCAL_MODEL,
        answer.failure().orElse(null),
        Math.nextUp(nearest));
  }

  /**
   * The nearest rows, which have the most weight under every kernel. A row that was not selected
   * has weight 0.
   */
  public List<Explanation.Neighbour> weightiest(Member member, Answer answer, int most) {
    Instances rows = local.training().rows();
    double total = Math.max(Double.MIN_NORMAL, new LocalClasses(rows, answer.set()).weight());
    Neighbours nearest = nearest(member.dataset(), most);
    List<Explanation.Neighbour> cases = new ArrayList<>();
    for (int rank = 0; rank < Math.min(most, nearest.size()); rank++) {
      int row = nearest.row(rank);
      int copies = answer.set().copiesOfRow(row);
      cases.add(neighbour(row, Double.NaN, copies, copies * rows.get(row).weight() / total));
    }
    return cases;
  }

  /** A training row as an explanation shows it. */
  public Explanation.Neighbour neighbour(int row, double distance, int copies, double weight) {
    return of(local.training(), row, distance, copies, weight);
  }

  /** The same for any training set. */
  public static Explanation.Neighbour of(
      TrainingSet training, int row, double distance, int copies, double weight) {
    return new Explanation.Neighbour(
        training.numberOf(row), distance, copies, weight, training.asGiven(row));
  }

  private Neighbours nearest(Dataset dataset, int k) {
    int own = inputs.place(0);
    return own == QueryRows.NEW
        ? dataset.nearest(query, k, false)
        : dataset.nearest(query, k + 1, false).without(own);
  }

  private EagerModel eager() {
    return local.eagerFor(inputs.place(0));
  }

  private Classifier model(Answer answer) throws Exception {
    return switch (answer.source()) {
      case LOCAL_MODEL -> new LocalModels(local.learner(), local.training()).modelOf(answer.set());
      case EAGER_MODEL -> eager().copy();
      default ->
          new FixedAnswer(
              answer.distribution(), "The learner gave no answer, so the rows' own classes did.");
    };
  }

  /**
   * The selected rows are always the nearest ones, so a search for that many gives their distances.
   */
  private List<Explanation.Neighbour> neighbours(Dataset dataset, LocalSet set) {
    List<Explanation.Neighbour> neighbours = new ArrayList<>();
    if (set.selected() > 0) {
      Instances rows = local.training().rows();
      double total = new LocalClasses(rows, set).weight();
      Neighbours nearest = nearest(dataset, set.selected());
      for (int rank = 0; rank < nearest.size(); rank++) {
        int row = nearest.row(rank);
        int copies = set.copiesOfRow(row);
        if (copies > 0) {
          double distance = dataset.root().applyAsDouble(nearest.sum(rank));
          neighbours.add(neighbour(row, distance, copies, copies * rows.get(row).weight() / total));
        }
      }
    }
    return neighbours;
  }
}
