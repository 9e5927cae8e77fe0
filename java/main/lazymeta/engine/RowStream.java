package lazymeta.engine;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;

/** Saves rows as plain numbers, which is several times quicker than two objects for each row. */
final class RowStream {
  /** Stands where a sparse row has its number of stored values. */
  private static final int DENSE = -1;

  private RowStream() {}

  static void write(Instances rows, ObjectOutputStream out) throws IOException {
    out.writeObject(new Instances(rows, 0));
    out.writeInt(rows.size());
    for (Instance row : rows) {
      boolean sparse = row instanceof SparseInstance;
      out.writeDouble(row.weight());
      out.writeInt(sparse ? row.numValues() : DENSE);
      for (int position = 0; position < row.numValues(); position++) {
        if (sparse) {
          out.writeInt(row.index(position));
        }
        out.writeDouble(row.valueSparse(position));
      }
    }
  }

  static Instances read(ObjectInputStream in) throws IOException, ClassNotFoundException {
    Instances rows = (Instances) in.readObject();
    int width = rows.numAttributes();
    for (int left = in.readInt(); left > 0; left--) {
      double weight = in.readDouble();
      int stored = in.readInt();
      double[] values = new double[stored == DENSE ? width : stored];
      int[] indices = stored == DENSE ? null : new int[stored];
      for (int position = 0; position < values.length; position++) {
        if (indices != null) {
          indices[position] = in.readInt();
        }
        values[position] = in.readDouble();
      }
      rows.add(
          indices == null
              ? new DenseInstance(weight, values)
              : new SparseInstance(weight, values, indices, width));
    }
    return rows;
  }
}
