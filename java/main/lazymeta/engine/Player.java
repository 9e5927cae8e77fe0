package lazymeta.engine;

import java.util.List;
import weka.core.Attribute;

/** What has one effect in each answer: an attribute, with any that say nearly the same. */
public final class Player {
  public final Attribute attribute;
  final double typical;
  final List<Attribute> nearCopies;
  final List<Attribute> band;

  /** {@link Assessment.Reason} describes the arguments. */
  public Player(
      Attribute attribute, double typical, List<Attribute> nearCopies, List<Attribute> band) {
    this.attribute = attribute;
    this.typical = typical;
    this.nearCopies = nearCopies;
    this.band = band;
  }
}
