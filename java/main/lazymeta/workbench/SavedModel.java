package lazymeta.workbench;

import java.io.EOFException;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import lazymeta.data.Groups;
import lazymeta.data.Schema;
import lazymeta.data.WallClock;
import lazymeta.files.DataFiles;
import lazymeta.files.NewRows;
import lazymeta.files.RowIds;
import lazymeta.files.Table;
import lazymeta.model.Wrappers;
import lazymeta.report.PlainText;
import lazymeta.work.Reporter;
import weka.classifiers.Classifier;
import weka.core.Attribute;
import weka.core.Instances;
import weka.core.SerializationHelper;
import weka.core.Utils;

/**
 * A model as its file holds it. WEKA's {@code -d} and the Explorer write a classifier and then its
 * header. Our {@code -d} adds the rows' IDs and origins, which WEKA never reads.
 */
public final class SavedModel {
  private final Classifier classifier;
  private final Instances header;
  private final RowIds ids;
  private final Subject subject;

  /** {@code training} may be the training data, only its header, or null. */
  public SavedModel(Classifier classifier, Instances training, RowIds ids) throws Exception {
    this.classifier = classifier;
    subject =
        new Subject(
            classifier,
            training == null || training.isEmpty() ? null : training,
            new Reporter(Wrappers.innermost(classifier).getClass().getSimpleName()));
    if (training == null && Wrappers.innermost(classifier) != classifier) {
      throw new IllegalArgumentException(
          "The model was saved without its data's header. Save it with -d.");
    }
    boolean traced = Wrappers.innermost(classifier) != classifier && !training.isEmpty();
    this.ids = traced ? ids.withOrigins(RowOrigins.trace(subject, training)) : ids;
    // Beside a model of a CSV file, WEKA saves a header with the labels of only the first 100 rows.
    header =
        Wrappers.of(classifier).isEmpty()
            ? subject.training().schema().header()
            : training.stringFreeStructure();
  }

  private SavedModel(SavedModel same, RowIds ids) {
    classifier = same.classifier;
    header = same.header;
    subject = same.subject;
    this.ids = ids;
  }

  /**
   * The same model with its cases numbered as in {@code data}. Empty if it was not trained on that
   * data.
   */
  Optional<SavedModel> tracedTo(Instances data, RowIds names) throws Exception {
    if (!header.equalHeaders(data)) {
      return Optional.empty();
    }
    int[] origins = RowOrigins.trace(subject, data);
    long found = Arrays.stream(origins).filter(origin -> origin != RowIds.NONE).count();
    // Only a wrapper can make up rows.
    int needed = subject.training().rows().size() / (Wrappers.of(classifier).isEmpty() ? 1 : 2);
    return found >= needed
        ? Optional.of(new SavedModel(this, names.withOrigins(origins)))
        : Optional.empty();
  }

  public static SavedModel read(String name) throws Exception {
    File file = DataFiles.existing(name);
    List<Object> objects = new ArrayList<>();
    try (InputStream bytes = new FileInputStream(file);
        ObjectInputStream in =
            SerializationHelper.getObjectInputStream(
                name.endsWith(".gz") ? new GZIPInputStream(bytes) : bytes)) {
      objects.add(in.readObject());
      readRest(in, objects);
    } catch (IOException | ClassNotFoundException e) {
      throw new IOException("Cannot read " + name + " as a saved model: " + PlainText.cause(e), e);
    }
    return new SavedModel(
        Subject.check(objects.get(0), "-l"),
        first(objects, Instances.class).orElse(null),
        first(objects, String[].class)
            .map(RowIds::new)
            .orElse(RowIds.NUMBERS)
            .withOrigins(first(objects, int[].class).orElse(new int[0])));
  }

  private static void readRest(ObjectInputStream in, List<Object> objects)
      throws IOException, ClassNotFoundException {
    try {
      while (objects.size() < 4) {
        objects.add(in.readObject());
      }
    } catch (EOFException end) {
      // A program may have saved the classifier alone.
      return;
    }
  }

  private static <T> Optional<T> first(List<Object> objects, Class<T> type) {
    return objects.stream().filter(type::isInstance).map(type::cast).findFirst();
  }

  public void writeTo(OutputStream bytes) throws IOException {
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      for (Object object : List.of(classifier, header, ids.texts(), ids.origins())) {
        out.writeObject(object);
      }
    }
  }

  /** The scheme with its options, as {@code -W} takes it. */
  public String scheme() {
    return Utils.toCommandLine(classifier).strip();
  }

  /** The scheme's name, its class, and its number of rows. */
  @Override
  public String toString() {
    return String.format(
        "%s predicts '%s' from %s rows",
        subject, header.classAttribute().name(), subject.training().rows().size());
  }

  public Subject subject() {
    return subject;
  }

  /** The attributes and class that the outermost scheme takes. */
  public Instances header() {
    return header;
  }

  public RowIds ids() {
    return ids;
  }

  /** Converts the rows of a new file. */
  NewRows reader(Table table) throws IOException {
    Schema schema = subject.training().schema();
    int group = subject.training().groups().attribute();
    Attribute unread =
        group == Groups.NONE ? null : header.attribute(schema.header().attribute(group).name());
    return new NewRows(
        table, headerForNewRows(schema), unread == null ? Groups.NONE : unread.index());
  }

  /** A model without a wall clock takes dates as WEKA reads them on this machine. */
  private Instances headerForNewRows(Schema schema) {
    boolean isWallClock =
        schema.usesWallClock()
            || IntStream.range(0, header.numAttributes())
                .mapToObj(header::attribute)
                .anyMatch(WallClock::isUsedBy);
    return isWallClock ? header : WallClock.inLocalZone(header);
  }
}
