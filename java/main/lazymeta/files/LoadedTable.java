package lazymeta.files;

import java.io.IOException;
import java.text.ParseException;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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

  LoadedTable(Instances data) {
    header = data;
    size = data.size();
    Iterator<Instance> all = data.iterator();
    rows = () -> all.hasNext() ? all.next() : null;
  }

  /** The loader has its file, and is an {@link IncrementalConverter}. */
  LoadedTable(AbstractFileLoader loader) throws IOException {
    int count = 0;
    for (Instances structure = loader.getStructure(); loader.getNextInstance(structure) != null; ) {
      count++;
    }
    size = count;
    loader.reset();
    header = loader.getStructure();
    rows = () -> loader.getNextInstance(header);
  }

  @Override
  public List<String> names() {
    return IntStream.range(0, header.numAttributes())
        .mapToObj(index -> header.attribute(index).name())
        .collect(Collectors.toList());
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
    return row != null;
  }

  @Override
  public String text(int column) {
    return PlainText.verbatim(header.attribute(column), row.value(column));
  }

  @Override
  public double quantity(int column, Attribute wanted) {
    if (header.attribute(column).type() == wanted.type()) {
      return row.value(column);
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
