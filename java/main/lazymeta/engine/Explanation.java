package lazymeta.engine;

import java.util.List;
import java.util.Optional;
import weka.classifiers.Classifier;
import weka.core.Instance;
import weka.core.Instances;

/** The cases and models behind one prediction. For a numeric class a distribution has one value. */
public final class Explanation {
  /** A selected training row. */
  public static final class Neighbour {
    private final int number;
    private final double distance;
    private final int copies;
    private final Instance row;

    Neighbour(int number, double distance, int copies, Instance row) {
      this.number = number;
      this.distance = distance;
      this.copies = copies;
      this.row = row;
    }

    /** Its number in the training data as given, from 1, counting rows that were dropped. */
    public int number() {
      return number;
    }

    /** Its distance from the query. */
    public double distance() {
      return distance;
    }

    /** How often it counts in the local set. */
    public int copies() {
      return copies;
    }

    /** A copy of its values and class. */
    public Instance row() {
      return row;
    }
  }

  /** One member's part in the prediction. LazyMeta has one member, and LazyBlend several. */
  public static final class Part {
    private final Member member;
    private final double share;
    private final Answer answer;
    private final double[] distribution;
    private final List<Neighbour> neighbours;
    private final Classifier model;
    private final double smallestRadius;

    Part(
        Member member,
        double share,
        Answer answer,
        double[] distribution,
        List<Neighbour> neighbours,
        Classifier model,
        double smallestRadius) {
      this.member = member;
      this.share = share;
      this.answer = answer;
      this.distribution = distribution;
      this.neighbours = List.copyOf(neighbours);
      this.model = model;
      this.smallestRadius = smallestRadius;
    }

    /** The member in words, such as "radius 0.2". */
    public String name() {
      return member.toString();
    }

    /** Its share of the prediction. All shares add up to 1. */
    public double share() {
      return share;
    }

    /** What it predicted. */
    public double[] distribution() {
      return distribution.clone();
    }

    /** The selected rows, nearest first. */
    public List<Neighbour> neighbours() {
      return neighbours;
    }

    /** Whether a local model answered. If not, the complete-set model did. */
    public boolean isLocal() {
      return answer.distribution() != null;
    }

    /** Why the learner failed on the local set, if it did. */
    public Optional<Exception> failure() {
      return Optional.ofNullable(answer.failure);
    }

    /** A copy of the model that answered. */
    public Classifier model() {
      return model;
    }

    /** The smallest relative radius that selects a row for this query; NaN if none does. */
    public double smallestRadius() {
      return smallestRadius;
    }
  }

  private final Instances header;
  private final double[] distribution;
  private final double[] eagerDistribution;
  private final List<Part> parts;

  Explanation(Instances header, double[] distribution, double[] eager, List<Part> parts) {
    this.header = header;
    this.distribution = distribution;
    this.eagerDistribution = eager;
    this.parts = List.copyOf(parts);
  }

  /** The attributes and class of the training data. */
  public Instances header() {
    return header;
  }

  /** The prediction, as {@code distributionForInstance} gives it. */
  public double[] distribution() {
    return distribution.clone();
  }

  /** What the base learner predicts when trained on all rows. */
  public double[] eagerDistribution() {
    return eagerDistribution.clone();
  }

  /** The members' parts, largest share first. */
  public List<Part> parts() {
    return parts;
  }
}
