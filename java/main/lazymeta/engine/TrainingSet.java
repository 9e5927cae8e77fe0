package lazymeta.engine;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;
import lazymeta.kernel.LocalSet;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Utils;

/** The usable training rows, and where each stood in the user's data. */
public final class TrainingSet implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Schema schema;
  private transient Instances rows;

  /** The places of rows without a class or a weight. */
  private final BitSet dropped = new BitSet();

  private int offered;

  /** With {@code datesAsNumbers}, a learner that refuses dates gets their milliseconds. */
  TrainingSet(Instances data, boolean datesAsNumbers) throws InterruptedException {
    schema = new Schema(data);
    rows = new Instances(Schema.copyHeader(data, datesAsNumbers), data.size());
    for (int index = 0; index < data.size(); index++) {
      Workers.checkStop();
      // The values stay shared: WEKA copies them before any change.
      offer(data.get(index));
    }
  }

  /** The rows, under the header that the learner sees. Callers do not change them. */
  public Instances rows() {
    return rows;
  }

  Schema schema() {
    return schema;
  }

  /** A copy that shares no values with the row, because changing a value copies them all. */
  static Instance withOwnValues(Instance row) {
    Instance copy = (Instance) row.copy();
    if (copy.numValues() > 0) {
      copy.setValueSparse(0, copy.valueSparse(0));
    }
    return copy;
  }

  /** Whether the next row is to be kept. It throws for one that is neither usable nor void. */
  boolean keeps(Instance row) {
    double label = row.value(rows.classIndex());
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

  void offer(Instance row) {
    if (keeps(row)) {
      rows.add(row);
    } else {
      dropped.set(offered);
    }
    offered++;
  }

  /** A row's number in the user's data, from 1. */
  int numberOf(int row) {
    int place = row;
    for (int gap = dropped.nextSetBit(0);
        gap >= 0 && gap <= place;
        gap = dropped.nextSetBit(gap + 1)) {
      place++;
    }
    return place + 1;
  }

  String nameOf(int row) {
    return "Training row " + numberOf(row);
  }

  String nextName() {
    return "Training row " + (offered + 1);
  }

  /** A copy of the query under the learner's header, with its class hidden. */
  public Instance masked(Instance query) {
    Instance copy = (Instance) query.copy();
    copy.setDataset(rows);
    copy.setClassMissing();
    return copy;
  }

  /** The rows of a local set. They share their values with the training set. */
  Instances rowsOf(LocalSet set) {
    Instances local = new Instances(rows, set.entries());
    for (int entry = 0; entry < set.entries(); entry++) {
      append(local, set.entryRow(entry), set.entryWeight(entry));
    }
    return local;
  }

  /** Each selected row in so many pieces, among which its copies are shared out as weight. */
  Instances foldedRowsOf(LocalSet set, IntUnaryOperator piecesFor) {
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
    local.lastInstance().setWeight(rows.get(row).weight() * factor);
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    RowStream.write(rows, out);
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    rows = RowStream.read(in);
  }
}
