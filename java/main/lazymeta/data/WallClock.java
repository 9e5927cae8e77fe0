package lazymeta.data;

import java.lang.reflect.Field;
import java.text.DateFormat;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.SimpleTimeZone;
import java.util.TimeZone;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import weka.core.Attribute;
import weka.core.DateAttributeInfo;
import weka.core.Instance;
import weka.core.Instances;

/**
 * Dates as they were written, counted as if in UTC. WEKA counts a date in the zone of the machine
 * that made its attribute, so the same file gives other numbers in Tokyo than in New York. An
 * attribute "on the wall clock" has a zone of our own, without offset or daylight saving.
 */
public final class WallClock {
  private static final String ZONE = "wall clock";

  /** A date format with a zone letter outside quotes. */
  private static final Pattern WITH_OFFSET = Pattern.compile("([^']|'[^']*')*[XZz].*");

  /** WEKA has no getter for an attribute's zone. Only data with dates needs this access. */
  private static final class Hidden {
    static final Field INFO = field(Attribute.class, "m_AttributeInfo");
    static final Field FORMAT = field(DateAttributeInfo.class, "m_DateFormat");
  }

  private WallClock() {}

  private static Field field(Class<?> owner, String name) {
    try {
      Field field = owner.getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException e) {
      throw new IllegalStateException(e);
    }
  }

  private static DateFormat formatOf(Attribute date) {
    try {
      return (DateFormat) Hidden.FORMAT.get(Hidden.INFO.get(date));
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The zone in which a date attribute reads and prints its values. */
  public static TimeZone zoneOf(Attribute date) {
    return formatOf(date).getTimeZone();
  }

  /** Whether this is a date attribute on the wall clock. */
  public static boolean isUsedBy(Attribute attribute) {
    return attribute.isDate() && zoneOf(attribute).getID().equals(ZONE);
  }

  /** The places of the date attributes. */
  static int[] datesOf(Instances header) {
    return IntStream.range(0, header.numAttributes())
        .filter(index -> header.attribute(index).isDate())
        .toArray();
  }

  /** Puts a header on the wall clock, before any row is read into it. */
  public static void use(Instances header) {
    for (int index : datesOf(header)) {
      formatOf(header.attribute(index)).setTimeZone(new SimpleTimeZone(0, ZONE));
    }
  }

  /** A copy of a header whose dates are in this machine's zone, as WEKA would make them. */
  public static Instances inLocalZone(Instances header) {
    ArrayList<Attribute> attributes = new ArrayList<>();
    for (int index = 0; index < header.numAttributes(); index++) {
      Attribute given = header.attribute(index);
      Attribute copy =
          !given.isDate()
              ? (Attribute) given.copy()
              : given.getMetadata() == null
                  ? new Attribute(given.name(), given.getDateFormat())
                  : new Attribute(given.name(), given.getDateFormat(), given.getMetadata());
      copy.setWeight(given.weight());
      attributes.add(copy);
    }
    return Schema.like(header, attributes);
  }

  /** The data on the wall clock. It is copied only if it has other dates. */
  public static Instances of(Instances data) {
    int[] dates = datesOf(data);
    if (Arrays.stream(dates).mapToObj(data::attribute).allMatch(WallClock::isUsedBy)) {
      return data;
    }
    Instances copy = inLocalZone(data);
    use(copy);
    data.forEach(row -> copy.add(of(row, dates)));
    return copy;
  }

  /** A copy of a row with these dates on the wall clock. It still needs a header that is too. */
  static Instance of(Instance row, int[] dates) {
    Instance copy = (Instance) row.copy();
    for (int index : dates) {
      double value = row.value(index);
      copy.setValue(
          index,
          row.dataset() == null
              ? value + TimeZone.getDefault().getOffset((long) value)
              : read(row.attribute(index), value));
    }
    return copy;
  }

  /** The wall-clock time that a value of this attribute stands for. */
  private static double read(Attribute date, double value) {
    return isShifted(date) ? value + zoneOf(date).getOffset((long) value) : value;
  }

  /** The value that stands for a wall-clock time in this attribute. */
  public static double write(Attribute date, double time) {
    if (!isShifted(date)) {
      return time;
    }
    LocalDateTime local =
        LocalDateTime.ofInstant(Instant.ofEpochMilli((long) time), ZoneOffset.UTC);
    return time - 1000.0 * zoneOf(date).toZoneId().getRules().getOffset(local).getTotalSeconds();
  }

  private static boolean isShifted(Attribute date) {
    return !isUsedBy(date) && !hasOffset(date);
  }

  /** Whether the attribute's dates are written with their offset, and so are instants. */
  public static boolean hasOffset(Attribute date) {
    return WITH_OFFSET.matcher(date.getDateFormat()).matches();
  }
}
