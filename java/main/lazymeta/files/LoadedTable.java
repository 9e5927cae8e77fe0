package lazymeta.files;

import java.io.IOException;
import java.text.ParseException;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import lazymeta.data.WallClock;
import lazymeta.report.PlainText;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.converters.AbstractFileLoader;
import weka.core.converters.IncrementalConverter;

/** A file that one of WEKA's loaders reads, row by row if the loader can. */
final class LoadedTable implements Table {
  private final Instances header;
  private final int size;
  private final Callable<Instance> rows;
  private Instance row;
  private int number;

  LoadedTable(Instances data) {
    header = data;
    size = data.size();
    Iterator<Instance> all = data.iterator();
    rows = () -> all.hasNext() ? all.next() : null;
  }

  /**
   * Each loader has the file, and is an {@link IncrementalConverter}. The first counts the rows.
   */
  LoadedTable(Callable<AbstractFileLoader> loaders) throws Exception {
    AbstractFileLoader counter = loaders.call();
    int count = 0;
    for (Instances structure = counter.getStructure();
        counter.getNextInstance(structure) != null; ) {
      count++;
    }
    size = count;
    AbstractFileLoader loader = loaders.call();
    header = loader.getStructure();
    rows = () -> loader.getNextInstance(header);
  }

  @Override
  public List<String> names() {
    return IntStream.range(0, header.numAttributes())
        .mapToObj(index -> header.attribute(index).name())
        .toList();
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean next() throws IOException {
    try {
      row = rows.call();
    } catch (Exception e) {
      throw new IOException(PlainText.cause(e), e);
    }
    number++;
    return row != null;
  }

  @Override
  public String place() {
    return "row: " + number;
  }

  @Override
  public String text(int column) {
    return PlainText.verbatim(header.attribute(column), row.value(column));
  }

  @Override
  public double quantity(int column, Attribute wanted) {
    Attribute own = header.attribute(column);
    if (own.type() == wanted.type()) {
      boolean isWallClock = own.isDate() && !WallClock.hasOffset(own);
      return isWallClock ? WallClock.write(wanted, row.value(column)) : row.value(column);
    }
    try {
      return wanted.isDate() ? wanted.parseDate(text(column)) : PlainText.plainNumber(text(column));
    } catch (ParseException e) {
      return Double.NaN;
    }
  }

  @Override
  public void close() {
    // WEKA's loaders close their file at its end.
  }
}
