package lazymeta.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;

/** The header of the training data. Every query and update is checked against it. */
public final class Schema {
  /** The labels that MultiClassClassifier puts into a query when it works one against one. */
  private static final List<String> PAIR = List.of("class0", "class1");

  private final Instances header;
  private final int unread;

  /** The dates that are on the wall clock. A model of format 1 or 2 has none. */
  private final int[] wallClockDates;

  /** The attributes that passed the last check. The same objects need not be compared again. */
  private volatile Attribute[] accepted;

  /** Keeps the header of the data. */
  public Schema(Instances data) {
    this(data, Groups.NONE);
  }

  /** Like the other constructor, but the attribute {@code unread} is not checked. */
  Schema(Instances data, int unread) {
    this.unread = unread;
    header = copyHeader(data, false);
    wallClockDates =
        IntStream.range(0, header.numAttributes())
            .filter(index -> WallClock.isUsedBy(header.attribute(index)))
            .toArray();
  }

  /** A deep copy of the header. WEKA's own copies share their labels with the original. */
  static Instances copyHeader(Instances data, boolean datesAsNumbers) {
    ArrayList<Attribute> attributes = new ArrayList<>();
    for (int index = 0; index < data.numAttributes(); index++) {
      Attribute given = data.attribute(index);
      Attribute copy = (Attribute) given.copy();
      if (given.isNominal()) {
        List<String> labels = IntStream.range(0, given.numValues()).mapToObj(given::value).toList();
        copy =
            given.getMetadata() == null
                ? new Attribute(given.name(), labels)
                : new Attribute(given.name(), labels, given.getMetadata());
      } else if (given.isString()) {
        copy = new Attribute(given.name(), true);
      } else if (datesAsNumbers && given.isDate() && index != data.classIndex()) {
        copy = new Attribute(given.name());
      }
      copy.setWeight(given.weight());
      attributes.add(copy);
    }
    return like(data, attributes);
  }

  /** A header with the name and the class's place of another. */
  static Instances like(Instances data, ArrayList<Attribute> attributes) {
    Instances header = new Instances(data.relationName(), attributes, 0);
    header.setClassIndex(data.classIndex());
    return header;
  }

  /** A header whose string attributes share their texts with their namesakes in the source. */
  static Instances withTextsOf(Instances source, Instances header) {
    ArrayList<Attribute> attributes = new ArrayList<>();
    for (int index = 0; index < header.numAttributes(); index++) {
      Attribute own = header.attribute(index);
      Attribute shared = own.isString() && source != null ? source.attribute(own.name()) : null;
      attributes.add((Attribute) (shared != null ? shared : own).copy());
    }
    return like(header, attributes);
  }

  /** Whether dates are taken as they were written, whatever the zone that they were read in. */
  public boolean usesWallClock() {
    return wallClockDates.length > 0;
  }

  /** The row with its dates counted as {@link #header} counts them. */
  public Instance onOwnClock(Instance row) {
    if (!usesWallClock()) {
      return row;
    }
    check(row);
    Instance copy = WallClock.of(row, wallClockDates);
    copy.setDataset(
        header.checkForStringAttributes() ? withTextsOf(row.dataset(), header) : header);
    return copy;
  }

  /** A prediction, or the ends of an interval, with dates counted as the query counts them. */
  public double[] onClockOf(Instance query, double[] answer) {
    if (!WallClock.isUsedBy(header.classAttribute())) {
      return answer;
    }
    Instances asked = query.dataset() != null ? query.dataset() : WallClock.inLocalZone(header);
    Attribute target = asked.attribute(header.classIndex());
    return Arrays.stream(answer).map(time -> WallClock.write(target, time)).toArray();
  }

  int classIndex() {
    return header.classIndex();
  }

  /** The attributes and class, without rows. */
  public Instances header() {
    return new Instances(header, 0);
  }

  /** Refuses a row whose attributes, labels or class differ from the training data's. */
  public void check(Instance row) {
    Instances data = row.dataset();
    int width = header.numAttributes();
    if (row.numAttributes() != width || (data != null && data.numAttributes() != width)) {
      int found = row.numAttributes() != width ? row.numAttributes() : data.numAttributes();
      throw mismatch("it has " + found + " attributes, not " + width);
    }
    if (data == null) {
      return;
    }
    if (data.classIndex() >= 0 && header.classIndex() >= 0) {
      if (data.classIndex() != header.classIndex()) {
        throw mismatch("its class is not '" + header.classAttribute().name() + "'");
      }
    }
    if (!isAccepted(data)) {
      accepted = compare(data);
    }
  }

  /** The same for several rows. A header that they share is compared once. */
  void checkAll(List<Instance> rows) {
    Instance passed = null;
    for (Instance row : rows) {
      if (passed == null
          || row.dataset() != passed.dataset()
          || row.numAttributes() != passed.numAttributes()) {
        check(row);
        passed = row;
      }
    }
  }

  private boolean isAccepted(Instances data) {
    Attribute[] known = accepted;
    if (known == null) {
      return false;
    }
    for (int index = 0; index < known.length; index++) {
      if (data.attribute(index) != known[index]) {
        return false;
      }
    }
    return true;
  }

  private Attribute[] compare(Instances data) {
    Attribute[] attributes = new Attribute[header.numAttributes()];
    for (int index = 0; index < attributes.length; index++) {
      attributes[index] = data.attribute(index);
      Attribute expected = header.attribute(index);
      String difference = expected.equalsMsg(attributes[index]);
      if (difference != null && !isFree(index, attributes[index])) {
        throw mismatch(
            String.format(
                "attribute %d, '%s', differs (%s)", index + 1, expected.name(), difference));
      }
    }
    return attributes;
  }

  /**
   * Whether an attribute may differ from the training data's. A query's class may be renamed, but
   * needs the same labels.
   */
  private boolean isFree(int index, Attribute given) {
    if (index == header.classIndex() && given.isNominal() && header.classAttribute().isNominal()) {
      List<Object> labels = Collections.list(given.enumerateValues());
      return labels.equals(PAIR)
          || labels.equals(Collections.list(header.classAttribute().enumerateValues()));
    }
    return index == unread;
  }

  private static IllegalArgumentException mismatch(String difference) {
    return new IllegalArgumentException(
        "The row does not fit the training data: "
            + difference
            + ". Give both the same header, or wrap the scheme in InputMappedClassifier.");
  }
}
