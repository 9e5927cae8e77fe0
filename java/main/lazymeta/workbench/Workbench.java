package lazymeta.workbench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lazymeta.core.Identity;
import lazymeta.core.QueryRows;
import lazymeta.data.TrainingSet;
import lazymeta.engine.Explanation.Neighbour;
import lazymeta.engine.Policy;
import lazymeta.files.DataFiles;
import lazymeta.files.RowIds;
import lazymeta.files.Table;
import lazymeta.files.TrainingFile;
import lazymeta.model.Explainable;
import lazymeta.model.PaperModel;
import lazymeta.model.Wrappers;
import lazymeta.report.PlainText;
import lazymeta.work.Workers;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;
import weka.gui.Logger;

/** A built model beside the user's data, as the Lazy tab works with it. Any thread may ask it. */
public final class Workbench {
  private final SavedModel model;

  /** The user's rows with all their columns, in the order of the cases' numbers; or null. */
  private final Instances shown;

  private final List<String> sources;

  private Workbench(SavedModel model, Instances shown, List<String> sources) {
    this.model = model;
    this.shown = shown;
    this.sources = sources;
  }

  /** Builds a copy of a scheme on its {@link Inputs}. Progress goes to the log. */
  public static Workbench build(Classifier scheme, Instances data, String id, Logger log)
      throws Exception {
    Inputs inputs = new Inputs(scheme, data, id);
    Classifier built = Wrappers.build(inputs.scheme(), inputs.rows(), log);
    return new Workbench(new SavedModel(built, inputs.rows(), inputs.ids()), data, List.of());
  }

  /** Whether a classifier has cases to show. */
  public static boolean takes(Classifier scheme) {
    return Subject.takes(scheme);
  }

  /** Takes a copy of a built classifier. {@code header} is that of its training data, or null. */
  public static Workbench of(Classifier built, Instances header, Instances data, String id)
      throws Exception {
    Classifier copy = AbstractClassifier.makeCopy(Subject.check(built, "The result"));
    return beside(new SavedModel(copy, header, RowIds.NUMBERS), data, id, List.of());
  }

  /** Opens a model that WEKA or LazyPredict saved. */
  public static Workbench open(String file, Instances data, String id) throws Exception {
    return beside(SavedModel.read(file), data, id, List.of(file));
  }

  /**
   * Lists the user's data if the model was trained on it, and otherwise the rows stored in the
   * model.
   */
  private static Workbench beside(SavedModel model, Instances data, String id, List<String> sources)
      throws Exception {
    Attribute target = data.attribute(model.header().classAttribute().name());
    if (target != null) {
      Instances all = new Instances(data);
      all.setClassIndex(target.index());
      RowIds ids = RowIds.of(all, id.equals(target.name()) ? "" : id);
      Instances training = knownTo(model, all);
      Optional<SavedModel> traced = model.tracedTo(training, ids);
      if (traced.isPresent()) {
        return new Workbench(traced.get(), all, sources);
      }
    }
    return new Workbench(model, null, sources);
  }

  private static Instances knownTo(SavedModel model, Instances data) throws Exception {
    return TrainingFile.without(
        data, attribute -> model.header().attribute(attribute.name()) == null);
  }

  /**
   * Whether it lists the rows stored in the model, because the model was trained on other data than
   * the user's.
   */
  public boolean hasOwnRows() {
    return shown == null;
  }

  /** The scheme, its class, and its number of rows. */
  @Override
  public String toString() {
    return model
        + (hasSeenLeftOutRows()
            ? ". Its filter or space has learned from them all, which flatters their scores"
            : "")
        + (searchesOwnGroup()
            ? ". A row's group stays among its neighbours, which flatters its score"
            : "")
        + (hasOwnRows() ? ". They are not the rows in Preprocess" : "");
  }

  /** LazyBlend leaves out a row's whole group, but LazyMeta only the row. */
  private boolean searchesOwnGroup() {
    return model.subject().model() instanceof PaperModel && training().groups().exist();
  }

  private boolean hasSeenLeftOutRows() {
    Explainable inner = model.subject().model();
    return inner instanceof PaperModel paper && paper.local().space().isPresent()
        || model.subject().hasSupervisedFilter();
  }

  public SavedModel model() {
    return model;
  }

  /** The user's columns that the model does not know, each with why it is left out. */
  public Map<String, String> leftOut() {
    Map<String, String> columns = new LinkedHashMap<>();
    Collections.list((hasOwnRows() ? model.header() : shown).enumerateAttributes()).stream()
        .map(Attribute::name)
        .filter(name -> model.header().attribute(name) == null && !name.equals(model.ids().name()))
        .forEach(name -> columns.put(name, "the model does not take it"));
    return columns;
  }

  /** The training rows of the innermost scheme. */
  public TrainingSet training() {
    return model.subject().training();
  }

  /** The training data. The model leaves out each row when it answers for it. */
  public RowList trainingRows() throws Exception {
    TrainingSet training = training();
    int[] numbers = training.numbers();
    Map<Integer, ListedRow> rows = new TreeMap<>();
    for (int place = 0; place < numbers.length; place++) {
      Workers.checkStop();
      int number = model.ids().numberOf(numbers[place]);
      if (number != RowIds.NONE && !rows.containsKey(number)) {
        QueryRows own = training.leftOut(place);
        rows.put(
            number,
            ListedRow.ofTraining(
                ListedRow.Origin.LEFT_OUT,
                number,
                own,
                hasOwnRows() ? own.get(0) : shown.get(number - 1),
                model.ids()));
      }
    }
    if (!hasOwnRows() && rows.size() < shown.size()) {
      addUnlearned(rows);
    }
    Instances header = hasOwnRows() ? training.schema().header() : shown;
    return list(
        Collections.list(header.enumerateAttributes()).stream().map(Attribute::name),
        new ArrayList<>(rows.values()),
        model.ids().name(),
        sources);
  }

  /**
   * Adds the rows that the model was not trained on: those without a class, and those that a filter
   * dropped.
   */
  private void addUnlearned(Map<Integer, ListedRow> rows) throws Exception {
    Instances given = knownTo(model, shown);
    for (int number = 1; number <= given.size(); number++) {
      Optional<Instance> inner =
          rows.containsKey(number)
              ? Optional.empty()
              : model.subject().passed(given.get(number - 1));
      if (inner.isPresent()) {
        rows.put(
            number,
            ListedRow.ofTraining(
                ListedRow.Origin.NOT_LEARNED,
                number,
                QueryRows.of(inner.get()),
                shown.get(number - 1),
                model.ids()));
      }
    }
  }

  /** The rows of a file, which is read as LazyPredict reads it. Its notes go to the consumer. */
  public RowList rowsOf(String file, Consumer<String> notes) throws Exception {
    try (Table table = new DataFiles().open(file)) {
      FileRows reader =
          new FileRows(model, table, model.ids().areNumbers() ? "" : model.ids().name());
      IntStream.range(0, reader.names().size())
          .filter(column -> model.header().attribute(reader.names().get(column)) == null)
          .forEach(reader::keep);
      List<ListedRow> rows = reader.take(table.size());
      reader.notes().forEach(notes);
      List<String> all = new ArrayList<>(sources);
      all.add(file);
      return list(reader.names().stream(), rows, reader.idName(), all);
    }
  }

  private RowList list(
      Stream<String> columns, List<ListedRow> rows, String idName, List<String> files) {
    String target = model.header().classAttribute().name();
    return new RowList(
        model,
        idName,
        columns.filter(name -> !name.equals(target) && !name.equals(idName)).toList(),
        rows,
        files);
  }

  /** Explains one row of either list. */
  public ExplainedRow explain(ListedRow row, Policy policy) throws Exception {
    return new ExplainedRow(model, row, policy);
  }

  /** A case's ID, or else its number. */
  public String nameOf(Neighbour neighbour) {
    return PlainText.line(model.ids().of(neighbour));
  }

  /**
   * A case's value in a column, as one line of text. The column may be the user's, or one that a
   * filter made.
   */
  public String cell(Neighbour neighbour, String column) {
    int number = model.ids().numberOf(neighbour);
    String own =
        hasOwnRows() || number == RowIds.NONE
            ? null
            : ListedRow.cell(shown.get(number - 1), column);
    return own != null ? own : Objects.toString(ListedRow.cell(neighbour.row(), column), "");
  }

  /** Whether one of the user's columns holds text, or is unknown to the model. */
  public boolean isText(String column) {
    Attribute known = model.header().attribute(column);
    return known == null || known.isString();
  }

  /** {@link Explainable#plane} of the model. */
  public double[] plane(List<Instance> rows, int basis) throws Exception {
    return model.subject().model().plane(rows, basis);
  }

  /** The first column that is surely an ID, if any. A model loses nothing without it. */
  public static Optional<Attribute> likelyId(Instances data) {
    return Collections.list(data.enumerateAttributes()).stream()
        .filter(attribute -> Identity.of(attribute, data).isCertain())
        .findFirst();
  }
}
