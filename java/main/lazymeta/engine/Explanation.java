package lazymeta.engine;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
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
    private final double weight;
    private final Instance row;

    /** Each argument is what the method of the same name returns. */
    public Neighbour(int number, double distance, int copies, double weight, Instance row) {
      this.number = number;
      this.distance = distance;
      this.copies = copies;
      this.weight = weight;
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

    /**
     * Its share of the local set's weight, or of a kernel model's answer. A part's weights add up
     * to 1, and in a kernel model some may be negative.
     */
    public double weight() {
      return weight;
    }

    /** A copy of its values and class. */
    public Instance row() {
      return row;
    }
  }

  /** The rows and the model behind one member's answer. {@link Part} has the methods to read it. */
  public static final class Evidence {
    private final List<Neighbour> neighbours;
    private final Classifier model;
    private final boolean local;
    private final Exception failure;
    private final double smallestRadius;

    /** {@code failure} may be null. */
    public Evidence(
        List<Neighbour> neighbours,
        Classifier model,
        boolean local,
        Exception failure,
        double smallestRadius) {
      this.neighbours = List.copyOf(neighbours);
      this.model = model;
      this.local = local;
      this.failure = failure;
      this.smallestRadius = smallestRadius;
    }
  }

  /** One member's part in the prediction. LazyMeta has one member, and LazyBlend several. */
  public static final class Part {
    private final String name;
    private final double share;
    private final double[] distribution;
    private final Evidence evidence;

    /** Each argument is what the method of the same name returns. */
    public Part(String name, double share, double[] distribution, Evidence evidence) {
      this.name = name;
      this.share = share;
      this.distribution = distribution;
      this.evidence = evidence;
    }

    /** The member in words, such as "radius 0.2". */
    public String name() {
      return name;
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
      return evidence.neighbours;
    }

    /** Whether a local model answered. If not, the eager model or the rows' classes did. */
    public boolean isLocal() {
      return evidence.local;
    }

    /** Why the learner failed on the local set, if it did. */
    public Optional<Exception> failure() {
      return Optional.ofNullable(evidence.failure);
    }

    /** A copy of the model that answered. */
    public Classifier model() {
      return evidence.model;
    }

    /** The smallest relative radius that selects a row for this query; NaN if none applies. */
    public double smallestRadius() {
      return evidence.smallestRadius;
    }
  }

  private final Instances header;
  private final double[] distribution;
  private final FutureTask<double[]> eager;
  private final List<Part> parts;

  /**
   * Each argument is what the method of the same name returns. The eager learner is asked only if
   * needed.
   */
  public Explanation(
      Instances header, double[] distribution, Callable<double[]> eager, List<Part> parts) {
    this.header = header;
    this.distribution = distribution;
    this.eager = new FutureTask<>(eager);
    this.parts =
        parts.stream()
            .sorted(Comparator.comparingDouble(Part::share).reversed())
            .collect(Collectors.toUnmodifiableList());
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
    eager.run();
    try {
      return eager.get().clone();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Stopped.", e);
    } catch (ExecutionException e) {
      throw new IllegalStateException(e.getCause().getMessage(), e.getCause());
    }
  }

  /** The members' parts, largest share first. */
  public List<Part> parts() {
    return parts;
  }
}
