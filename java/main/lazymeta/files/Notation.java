package lazymeta.files;

import java.util.Properties;
import lazymeta.core.EnumNames;
import weka.core.Attribute;

/** A convention for numbers or for dates. Each has one rival, which may read a cell otherwise. */
enum Notation {
  DECIMAL_POINT,
  DECIMAL_COMMA,
  DAY_FIRST,
  MONTH_FIRST;

  /** Its key in an attribute's metadata, which a model keeps with its header. */
  private static final String KEY = "lazymeta.notation";

  Notation rival() {
    return values()[ordinal() ^ 1];
  }

  /** Whether it is the first of its pair. */
  boolean leads() {
    return ordinal() % 2 == 0;
  }

  void writeTo(Properties metadata) {
    metadata.setProperty(KEY, name());
  }

  /** The notation that training settled for an attribute, or null. */
  static Notation of(Attribute attribute) {
    String name = attribute.getMetadata() == null ? null : attribute.getMetadata().getProperty(KEY);
    return name == null ? null : valueOf(name);
  }

  @Override
  public String toString() {
    return EnumNames.of(this);
  }
}
