package lazymeta.engine;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import weka.core.Attribute;

/**
 * An answer that one can act on: how sure it is, why, and whether the row is like any seen before.
 */
public final class Assessment {
  /**
   * Unless a {@link Policy} asks for another, the share of new rows for which {@link #interval} and
   * {@link #possibleLabels} hold.
   */
  public static final double CONFIDENCE = 0.9;

  /** From this {@link #unusualness} on, an answer deserves a warning. */
  public static final double UNUSUAL = 99;

  /** A value of the row that moved the answer. */
  public static final class Reason {
    private final Player player;
    private final double value;
    private final double effect;
    private final List<String> words;

    /** The other arguments are what the methods of the same names return. */
    public Reason(Player player, double value, double effect, List<String> words) {
      this.player = player;
      this.value = value;
      this.effect = effect;
      this.words = words;
    }

    /** The attribute, in the training data's header. */
    public Attribute attribute() {
      return player.attribute;
    }

    /** The attributes that say nearly the same, and whose effects this one includes. */
    public List<Attribute> nearCopies() {
      return player.nearCopies;
    }

    /**
     * In a spectrum, the first and the last attribute of the band that matters. Otherwise empty.
     */
    public List<Attribute> band() {
      return player.band;
    }

    /** For a text among the reasons: the few words that push the answer this way most. */
    public List<String> words() {
      return words;
    }

    /** The row's own value. */
    public double value() {
      return value;
    }

    /** The attribute's median or commonest value in training; NaN for a text. */
    public double contrast() {
      return player.typical;
    }

    /**
     * How much the row's own value raises the prediction, or the probability of the {@link
     * Assessment#label}, above the model's average answer. This is its Shapley value.
     */
    public double effect() {
      return effect;
    }
  }

  /** An answer taken apart. */
  public static final class Breakdown {
    /** For an assessment that needs no reasons. */
    public static final Breakdown NONE = new Breakdown(0, Double.NaN, List.of(), 0);

    private final int label;
    private final double average;
    private final List<Reason> effects;
    private final int reasons;

    /** The first {@code reasons} of the effects are worth telling. */
    public Breakdown(int label, double average, List<Reason> effects, int reasons) {
      this.label = label;
      this.average = average;
      this.effects = effects;
      this.reasons = reasons;
    }
  }

  private final Attribute target;
  private final Outline outline;
  private final Breakdown breakdown;
  private final double unusualness;
  private final List<Attribute> unusualAttributes;

  /** Puts its parts together. */
  public Assessment(
      Attribute target,
      Outline outline,
      Breakdown breakdown,
      double unusualness,
      List<Attribute> unusualAttributes) {
    this.target = target;
    this.outline = outline;
    this.breakdown = breakdown;
    this.unusualness = unusualness;
    this.unusualAttributes = List.copyOf(unusualAttributes);
  }

  /** The prediction, as {@code distributionForInstance} gives it. */
  public double[] distribution() {
    return outline.distribution().clone();
  }

  /** The two ends of a numeric class's interval, if the model has intervals. */
  public Optional<double[]> interval() {
    return outline.interval().map(double[]::clone);
  }

  /** The labels that the row may have, the likeliest first, if the model can tell. */
  public Optional<List<String>> possibleLabels() {
    return outline.labelSet().map(labels -> Arrays.stream(labels).mapToObj(target::value).toList());
  }

  /** The few values that moved the answer most, the strongest first. */
  public List<Reason> reasons() {
    return breakdown.effects.subList(0, breakdown.reasons);
  }

  /**
   * All values that moved it, the strongest first. With the {@link #average}, they add up to it.
   */
  public List<Reason> effects() {
    return breakdown.effects;
  }

  /** The index of the label whose probability the effects explain; 0 for a numeric class. */
  public int label() {
    return breakdown.label;
  }

  /** The model's mean answer on the training rows: its number, or that label's probability. */
  public double average() {
    return breakdown.average;
  }

  /** Whether its interval or set of labels holds a class value. Empty if it has neither. */
  public Optional<Boolean> covers(double classValue) {
    return outline.covers(classValue);
  }

  /** The training rows that count most, in order of weight. Their distance is NaN. */
  public List<Explanation.Neighbour> cases() {
    return outline.cases();
  }

  /** From 0 to 100: the share of training rows, each left out in turn, that are less unusual. */
  public double unusualness() {
    return unusualness;
  }

  /** The attributes to blame for a high {@link #unusualness}, the worst first. */
  public List<Attribute> unusualAttributes() {
    return unusualAttributes;
  }
}
