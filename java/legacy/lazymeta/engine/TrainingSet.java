package lazymeta.engine;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.BitSet;
import lazymeta.format.RowStream;
import weka.core.Instances;

/** In format 1: the usable rows, and the places of the others. */
public final class TrainingSet implements Serializable {
  private static final long serialVersionUID = 1L;

  public Schema schema;
  public BitSet dropped;
  public transient Instances rows;

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    rows = (Instances) in.readObject();
    RowStream.read(in, rows);
  }
}
