package lazymeta.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import lazymeta.core.Dataset;
import lazymeta.core.LocalSet;
import lazymeta.core.QueryRows;
import lazymeta.core.Settings;
import lazymeta.work.Workers;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/** The usable training rows, and where each stood in the user's data. */
public final class TrainingSet {
  private final Schema schema;
  private final Instances rows;

  /** The user's attributes, with the texts of {@link #rows}. */
  private final Instances given;

  /** The places of the string attributes in {@link #rows}. */
  private final int[] texts;

  /** The indices, in the user's data, of rows that have no class or no weight. */
  private final BitSet dropped;

  private final Groups groups;
  private final boolean datesAsNumbers;

  /** Whether the user's rows serve as they are, having neither a group nor a date. */
  private final boolean areRowsInputs;

  private volatile double[] prior;

  /**
   * Starts without rows. With {@code datesAsNumbers}, a learner that refuses dates gets their
   * milliseconds.
   */
  public TrainingSet(Instances header, boolean datesAsNumbers, BitSet dropped, int group) {
    this.datesAsNumbers = datesAsNumbers;
    this.dropped = dropped;
    groups = new Groups(group);
    schema = new Schema(header, group);
    Instances inputs = Schema.copyHeader(header, datesAsNumbers);
    if (groups.exist()) {
      inputs.deleteAttributeAt(group);
    }
    rows = new Instances(inputs, header.size());
    given = Schema.withTextsOf(rows, schema.header());
    texts =
        IntStream.range(0, rows.numAttributes())
            .filter(index -> rows.attribute(index).isString())
            .toArray();
    areRowsInputs = !groups.exist() && WallClock.datesOf(header).length == 0;
  }

  /**
   * Copies the rows, but shares their values. That is safe, because WEKA copies values before
   * changing them.
   */
  public static TrainingSet of(Instances data, boolean datesAsNumbers, int group)
      throws InterruptedException {
    TrainingSet training = new TrainingSet(data, datesAsNumbers, new BitSet(), group);
    for (int index = 0; index < data.size(); index++) {
      Workers.checkStop();
      training.offer(data.get(index), index);
    }
    return training;
  }

  /** A copy without the hidden rows. Groups are kept, but row numbers are no longer the user's. */
  public TrainingSet without(BitSet hidden) {
    TrainingSet rest =
        new TrainingSet(schema.header(), datesAsNumbers, new BitSet(), groups.attribute());
    for (int row = hidden.nextClearBit(0); row < rows.size(); row = hidden.nextClearBit(row + 1)) {
      rest.store(rows.get(row));
      if (groups.exist()) {
        rest.groups.add(groups.of(row));
      }
    }
    return rest;
  }

  /** Copies the rows and their groups into the core. */
  public Dataset inCore(Settings settings) throws InterruptedException {
    Workers.checkStop();
    return Dataset.of(rows, groups.values(), settings, this::nameOf);
  }

  /** The number that one of the user's rows shares with its group, or NaN. */
  public double groupOf(Instance row) {
    return groups.of(schema.onOwnClock(row));
  }

  /** The user's attribute for one of those in {@link #rows}. */
  public Attribute attributeOf(int input) {
    return given.attribute(groups.exist() && input >= groups.attribute() ? input + 1 : input);
  }

  /** Which rows belong together. */
  public Groups groups() {
    return groups;
  }

  /**
   * Checks that a row fits the header, and returns it without the group attribute and with its
   * dates counted as in {@link #rows}. Its texts stay its own.
   */
  public Instance inputsOf(Instance row) {
    schema.check(row);
    return converted(row);
  }

  private Instance converted(Instance row) {
    if (areRowsInputs) {
      return row;
    }
    Instance copy = (Instance) schema.onOwnClock(row).copy();
    if (groups.exist()) {
      copy.setDataset(null);
      copy.deleteAttributeAt(groups.attribute());
    }
    copy.setDataset(headerFor(row));
    return copy;
  }

  private Instances headerFor(Instance query) {
    return texts.length == 0 ? rows : Schema.withTextsOf(query.dataset(), rows);
  }

  /** The same for several rows. */
  public QueryRows inputsOf(QueryRows queries) {
    return queries.with(inputsOf(queries.rows()));
  }

  /** The same for a list of rows. */
  public List<Instance> inputsOf(List<Instance> queries) {
    List<Instance> inputs = new ArrayList<>(queries.size());
    schema.checkAll(queries);
    queries.forEach(row -> inputs.add(converted(row)));
    return inputs;
  }

  /** Turns some training rows into queries, each of which is left out of its own neighbourhood. */
  public QueryRows leftOut(int... places) {
    return QueryRows.leftOut(Arrays.stream(places).mapToObj(this::asGiven).toList(), places);
  }

  /**
   * A copy of a training row with all of the user's attributes. A group that is text is missing.
   */
  public Instance asGiven(int row) {
    Instance copy = (Instance) rows.get(row).copy();
    if (groups.exist()) {
      copy.setDataset(null);
      copy.insertAttributeAt(groups.attribute());
      copy.setValue(
          groups.attribute(),
          given.attribute(groups.attribute()).isString() ? Double.NaN : groups.of(row));
    }
    copy.setDataset(given);
    return copy;
  }

  /** The user's attributes with the training rows' texts, as a saved model holds them. */
  public Instances headerWithTexts() {
    return new Instances(given, 0);
  }

  /** Takes the texts of a saved {@link #headerWithTexts}, to which the saved rows refer. */
  public void restoreTexts(Instances header) {
    for (int index : texts) {
      Attribute saved = header.attribute(rows.attribute(index).name());
      for (int text = 0; text < saved.numValues(); text++) {
        rows.attribute(index).addStringValue(saved, text);
      }
    }
  }

  /** Whether the learner sees dates as numbers. */
  public boolean hasDatesAsNumbers() {
    return datesAsNumbers;
  }

  /**
   * The indices, in the user's data, of the rows that were dropped. Callers must not change them.
   */
  public BitSet dropped() {
    return dropped;
  }

  /** Each label's share of all rows, or their mean class. */
  public double[] prior() {
    double[] known = prior;
    if (known == null) {
      known = new LocalClasses(rows).mean();
      prior = known;
    }
    return known.clone();
  }

  /** The rows, under the header that the learner sees. Callers do not change them. */
  public Instances rows() {
    return rows;
  }

  /** The attributes as the user gave them. */
  public Schema schema() {
    return schema;
  }

  /** A deep copy of a row. Setting one value makes WEKA copy the whole array. */
  public static Instance withOwnValues(Instance row) {
    Instance copy = (Instance) row.copy();
    if (copy.numValues() > 0) {
      copy.setValueSparse(0, copy.valueSparse(0));
    }
    return copy;
  }

  /**
   * Whether to keep the next row: false if it has no class or weight 0. Throws for an invalid
   * weight or class.
   */
  public boolean keeps(Instance row) {
    double label = row.value(schema.classIndex());
    if (!(row.weight() >= 0 && Double.isFinite(row.weight()))) {
      throw new IllegalArgumentException(
          nextName() + " has weight " + row.weight() + ". Give it a finite weight of 0 or more.");
    }
    if (Double.isInfinite(label)) {
      throw new IllegalArgumentException(
          String.format(
              "%s, class '%s': the value is infinite. Replace it with a number, or mark it"
                  + " missing.",
              nextName(), rows.classAttribute().name()));
    }
    return row.weight() > 0 && !Utils.isMissingValue(label);
  }

  /** Takes the next row of the user's data. */
  public void offer(Instance row) {
    offer(row, offered());
  }

  private void offer(Instance row, int place) {
    if (keeps(row)) {
      store(converted(row));
      if (groups.exist()) {
        groups.add(groupOf(row));
      }
      prior = null;
    } else {
      dropped.set(place);
    }
  }

  /** Copies the texts, since an incremental loader gives each new one the same index. */
  private void store(Instance inputs) {
    Instance copy = (Instance) inputs.copy();
    for (int index : texts) {
      if (!inputs.isMissing(index)) {
        Attribute source = inputs.attribute(index);
        copy.setValue(
            index, rows.attribute(index).addStringValue(source, (int) inputs.value(index)));
      }
    }
    rows.add(copy);
  }

  private int offered() {
    return rows.size() + dropped.cardinality();
  }

  /** A row's number in the user's data, from 1. */
  public int numberOf(int row) {
    int place = row;
    for (int gap = dropped.nextSetBit(0);
        gap >= 0 && gap <= place;
        gap = dropped.nextSetBit(gap + 1)) {
      place++;
    }
    return place + 1;
  }

  /** {@link #numberOf} each row. */
  public int[] numbers() {
    return IntStream.iterate(dropped.nextClearBit(0), place -> dropped.nextClearBit(place + 1))
        .limit(rows.size())
        .map(place -> place + 1)
        .toArray();
  }

  /** Names a row in a message. */
  public String nameOf(int row) {
    return "Training row " + numberOf(row);
  }

  /** Names the row that is offered next. */
  public String nextName() {
    return "Training row " + (offered() + 1);
  }

  /** A copy of a query's inputs under the learner's header, with its class hidden. */
  public Instance masked(Instance query) {
    Instance copy = (Instance) query.copy();
    copy.setDataset(headerFor(query));
    copy.setClassMissing();
    return copy;
  }

  /** The rows of a local set. They share their values with the training set. */
  public Instances rowsOf(LocalSet set) {
    Instances local = new Instances(rows, set.entries());
    for (int entry = 0; entry < set.entries(); entry++) {
      append(local, set.entryRow(entry), set.entryWeight(entry));
    }
    return local;
  }

  /**
   * A local set with fewer rows: each selected row appears {@code piecesFor(copies)} times, with
   * weights that add up to its copies.
   */
  public Instances foldedRowsOf(LocalSet set, IntUnaryOperator piecesFor) {
    Instances local = new Instances(rows, set.selected());
    for (int selection = 0; selection < set.selected(); selection++) {
      int copies = set.copies(selection);
      int pieces = piecesFor.applyAsInt(copies);
      for (int piece = 0; piece < pieces; piece++) {
        append(local, set.row(selection), (copies + piece) / pieces);
      }
    }
    return local;
  }

  private void append(Instances local, int row, int factor) {
    local.add(rows.get(row));
    if (factor != 1) {
      local.lastInstance().setWeight(rows.get(row).weight() * factor);
    }
  }
}
