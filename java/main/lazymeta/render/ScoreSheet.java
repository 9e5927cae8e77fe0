package lazymeta.render;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import lazymeta.data.TrainingSet;
import lazymeta.engine.Assessment.Reason;
import lazymeta.engine.Policy;
import lazymeta.files.WholeFile;
import lazymeta.report.CsvSheet;
import lazymeta.report.PlainText;
import lazymeta.workbench.RowList;
import lazymeta.workbench.SavedModel;
import lazymeta.workbench.ScoredRow;
import weka.core.Attribute;
import weka.gui.Logger;

/** Scored rows as CSV, one line for each. */
public final class ScoreSheet {
  private static final int MOST_REASONS = 3;

  private final Attribute target;
  private final TrainingSet training;

  /** The standard deviation of a numeric class, which tells how many digits matter. */
  private final double spread;

  private final List<String> names = new ArrayList<>();
  private final List<BiConsumer<ScoredRow, List<String>>> columns = new ArrayList<>();

  /** {@code kept} are the user's columns that are copied. */
  public ScoreSheet(SavedModel model, String idName, List<String> kept, boolean withActual) {
    target = model.subject().target();
    training = model.subject().training();
    spread =
        target.isNumeric() ? Math.sqrt(training.rows().variance(training.rows().classIndex())) : 1;
    add(idName, each -> each.row.name());
    kept.forEach(name -> add(name, each -> each.row.verbatim(name)));
    add("prediction", each -> classValue(each.decision, each));
    if (target.isNominal()) {
      IntStream.range(0, target.numValues())
          .forEach(label -> names.add("p(" + target.value(label) + ")"));
      columns.add((each, cells) -> {
        for (double chance : each.assessment.distribution()) {
          cells.add(chance(chance));
        }
      });
      add(
          "possible",
          each -> joined(each.assessment.possibleLabels().orElse(List.of()), label -> label));
    } else {
      add(
          "low",
          each -> each.assessment.interval().map(ends -> classValue(ends[0], each)).orElse(""));
      add(
          "high",
          each -> each.assessment.interval().map(ends -> classValue(ends[1], each)).orElse(""));
    }
    add(
        "unusualness",
        each -> PlainText.exact(Math.floor(each.assessment.unusualness() * 10) / 10));
    add("unusual", each -> joined(each.assessment.unusualAttributes(), Attribute::name));
    add("reasons", ScoreSheet::reasons);
    add("cases", each -> joined(each.assessment.cases(), model.ids()::of));
    if (target.isNominal()) {
      add("reasons for", each -> target.value(each.assessment.label()));
    }
    if (withActual) {
      add(
          "actual",
          each ->
              each.row.actual() instanceof Double number
                  ? PlainText.exact(number)
                  : (String) each.row.actual());
    }
  }

  /** Adds the average answer, and each attribute's effect. */
  public void addEffects() {
    List<Attribute> inputs =
        IntStream.range(0, training.rows().numAttributes())
            .filter(input -> input != training.rows().classIndex())
            .mapToObj(training::attributeOf)
            .toList();
    add("average", each -> PlainText.within(step(each) / 100, each.assessment.average()));
    inputs.forEach(input -> names.add("effect(" + input.name() + ")"));
    columns.add((each, cells) -> {
      double[] effects = new double[training.schema().header().numAttributes()];
      each.assessment
          .effects()
          .forEach(reason -> effects[reason.attribute().index()] = reason.effect());
      double step = step(each) / 100;
      inputs.forEach(input -> cells.add(PlainText.within(step, effects[input.index()])));
    });
  }

  private void add(String name, Function<ScoredRow, String> cell) {
    names.add(name);
    columns.add((each, cells) -> cells.add(cell.apply(each)));
  }

  /** Writes the rows at these indices in this order, with all of the user's columns. */
  public static void export(RowList list, Policy policy, String file, int[] order, Logger log)
      throws Exception {
    WholeFile.checkTargets(list.sources(), file);
    List<ScoredRow> rows = list.score(IntStream.of(order), policy, true, log);
    ScoreSheet sheet = new ScoreSheet(list.model(), list.idName(), list.columns(), list.hasClass());
    WholeFile.write(file, out -> sheet.write(rows, sheet.start(out)));
  }

  /** Writes the names of the columns. */
  public CsvSheet start(OutputStream out) throws IOException {
    return new CsvSheet(out, names);
  }

  public void write(List<ScoredRow> rows, CsvSheet sheet) throws IOException {
    for (ScoredRow row : rows) {
      List<String> cells = new ArrayList<>(names.size());
      columns.forEach(column -> column.accept(row, cells));
      sheet.add(cells);
    }
    sheet.flush();
  }

  /** Four decimals, and up to eight where it takes them to tell the chance from 0 or 1. */
  private static String chance(double chance) {
    return PlainText.within(Math.clamp(Math.min(chance, 1 - chance) / 10, 1e-8, 1e-4), chance);
  }

  /** The least difference that matters in a row's answer. */
  private double step(ScoredRow row) {
    double width = row.assessment.interval().map(ends -> ends[1] - ends[0]).orElse(spread);
    return target.isNominal() ? 1e-4 : Math.min(spread / 1000, width / 100);
  }

  private String classValue(double value, ScoredRow row) {
    if (!Double.isFinite(value)) {
      return "";
    }
    return target.type() == Attribute.NUMERIC
        ? PlainText.within(Math.min(step(row), Math.abs(value) / 100), value)
        : PlainText.verbatim(target, value);
  }

  private static String reasons(ScoredRow row) {
    List<Reason> all = row.assessment.reasons();
    return joined(
        all.subList(0, Math.min(MOST_REASONS, all.size())),
        reason ->
            ReasonText.subject(reason, row.row) + " (" + PlainText.signed(reason.effect()) + ")");
  }

  private static <T> String joined(List<T> items, Function<T, String> text) {
    StringJoiner joined = new StringJoiner("; ");
    items.forEach(item -> joined.add(text.apply(item)));
    return joined.toString();
  }
}
