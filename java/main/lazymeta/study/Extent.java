package lazymeta.study;

import java.util.List;
import java.util.stream.DoubleStream;
import lazymeta.model.Wrappers;
import lazymeta.options.Extents;
import lazymeta.options.Options;
import lazymeta.report.PlainText;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.classifiers.lazy.IBk;
import weka.classifiers.lazy.LWL;
import weka.classifiers.meta.LazyMeta;

/** How far a neighbourhood reaches: one column of a table, or one point of a curve. */
public final class Extent {
  /** Whether the number is a radius or a k. */
  public enum Kind {
    RADIUS("r", "Relative radius"),
    K("k", "Number of neighbours, k");

    private final String symbol;
    private final String title;

    Kind(String symbol, String title) {
      this.symbol = symbol;
      this.title = title;
    }

    /** The title of an axis. */
    String title() {
      return title;
    }
  }

  private final Kind kind;
  private final double value;

  /** A value of NaN leaves the choice to LazyMeta. */
  public Extent(Kind kind, double value) {
    this.kind = kind;
    this.value = value;
  }

  /** Parses an option's list, such as "0.05,0.1,auto". The result is sorted, without duplicates. */
  public static List<Extent> parse(Kind kind, String option, String list) {
    DoubleStream.Builder values = DoubleStream.builder();
    for (String word : list.isEmpty() ? new String[0] : list.split(",", -1)) {
      try {
        values.add(kind == Kind.RADIUS ? Extents.parseRadius(word) : neighbours(word));
      } catch (IllegalArgumentException e) {
        throw Options.refusal(
            option,
            kind == Kind.RADIUS
                ? "numbers of 0 or more, such as 0.1,0.2"
                : "whole numbers from 1, such as 5,20",
            list);
      }
    }
    return all(kind, values.build());
  }

  private static double neighbours(String word) {
    int k = Extents.parseNeighbours(word);
    if (k == 0) {
      throw new IllegalArgumentException();
    }
    return k == Extents.AUTO_K ? Double.NaN : k;
  }

  /** These values in order, each once, and the automatic choice last. */
  public static List<Extent> all(Kind kind, DoubleStream values) {
    return values.sorted().distinct().mapToObj(value -> new Extent(kind, value)).toList();
  }

  /** Whether it is a radius or a k. */
  public Kind kind() {
    return kind;
  }

  /** The radius or k. */
  public double value() {
    return value;
  }

  /** Whether LazyMeta chooses it. */
  public boolean isAutomatic() {
    return Double.isNaN(value);
  }

  /** A copy of LazyMeta, IBk or LWL with this extent, inside the same wrappers. */
  public Classifier applyTo(Classifier scheme) throws Exception {
    Classifier copy = AbstractClassifier.makeCopy(scheme);
    Classifier inner = Wrappers.innermost(copy);
    if (inner instanceof LazyMeta lazy) {
      lazy.setRadius(kind == Kind.RADIUS ? value : Extents.AUTO_RADIUS);
      lazy.setNumNeighbours(kind == Kind.RADIUS ? 0 : isAutomatic() ? Extents.AUTO_K : (int) value);
    } else if (kind == Kind.RADIUS) {
      throw new IllegalArgumentException(
          inner.getClass().getSimpleName() + " has no radius. Draw its curve over k.");
    } else if (inner instanceof IBk ibk) {
      ibk.setKNN((int) value);
      ibk.setCrossValidate(false);
    } else {
      ((LWL) inner).setKNN((int) value);
    }
    return copy;
  }

  /** The number alone. */
  String number() {
    return isAutomatic() ? "auto" : PlainText.exact(value);
  }

  @Override
  public String toString() {
    return kind.symbol + "=" + number();
  }
}
