package lazymeta.format;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.SparseInstance;

/** Saves rows as plain numbers, which is several times quicker than two objects for each row. */
public final class RowStream {
  /** Written in place of the number of stored values, to mark a dense row. */
  private static final int DENSE = -1;

  private RowStream() {}

  /** Writes the rows without their header. */
  public static void write(Instances rows, DataOutput out) throws IOException {
    out.writeInt(rows.size());
    ByteBuffer buffer = ByteBuffer.allocate(bytes(rows.numAttributes() + 1, true));
    for (Instance row : rows) {
      boolean sparse = row instanceof SparseInstance;
      buffer.clear().putDouble(row.weight()).putInt(sparse ? row.numValues() : DENSE);
      for (int position = 0; position < row.numValues(); position++) {
        if (sparse) {
          buffer.putInt(row.index(position));
        }
        buffer.putDouble(row.valueSparse(position));
      }
      out.write(buffer.array(), 0, buffer.position());
    }
  }

  /** Appends the saved rows to their header. */
  public static void read(DataInput in, Instances rows) throws IOException {
    int width = rows.numAttributes();
    ByteBuffer buffer = ByteBuffer.allocate(bytes(width, true));
    for (int left = in.readInt(); left > 0; left--) {
      double weight = in.readDouble();
      int stored = in.readInt();
      if (stored < DENSE || stored > width) {
        throw RecordInput.damaged(null);
      }
      double[] values = new double[stored == DENSE ? width : stored];
      int[] indices = stored == DENSE ? null : new int[stored];
      in.readFully(buffer.clear().array(), 0, bytes(values.length, indices != null));
      for (int position = 0; position < values.length; position++) {
        if (indices != null) {
          indices[position] = buffer.getInt();
        }
        values[position] = buffer.getDouble();
      }
      rows.add(
          indices == null
              ? new DenseInstance(weight, values)
              : new SparseInstance(weight, values, indices, width));
    }
  }

  private static int bytes(int values, boolean sparse) {
    return values * (Double.BYTES + (sparse ? Integer.BYTES : 0));
  }
}
