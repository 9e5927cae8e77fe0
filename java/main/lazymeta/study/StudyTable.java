package lazymeta.study;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lazymeta.report.CsvSheet;
import lazymeta.report.PlainText;

/** A study's table: the mean scores, marked where one differs from the first in its row. */
public final class StudyTable {
  /** A scheme with a longer name heads its column by a number, which a note explains. */
  private static final int LONGEST_HEADING = 20;

  private static final Map<Integer, String> LATEX_WORDS =
      Map.of(
          (int) '\\',
          "\\textbackslash{}",
          (int) '~',
          "\\textasciitilde{}",
          (int) '^',
          "\\textasciicircum{}",
          (int) '<',
          "\\textless{}",
          (int) '>',
          "\\textgreater{}",
          (int) '|',
          "\\textbar{}",
          (int) '[',
          "{[}",
          (int) '*',
          "{*}");

  private final Study study;
  private final Criterion criterion;
  private final List<String> headings = new ArrayList<>();

  /** The rows and the sentences under the scores of whole schemes. */
  private final List<List<String>> totals = new ArrayList<>();

  private final List<String> notes = new ArrayList<>();

  /** The study must have run. */
  public StudyTable(Study study, Criterion criterion) {
    this.study = study;
    this.criterion = criterion;
    for (String column : study.columns()) {
      String name = PlainText.line(column);
      if (study.isOfSchemes() && name.length() > LONGEST_HEADING) {
        String number = "(" + (headings.size() + 1) + ")";
        notes.add(number + " " + name);
        name = number;
      }
      headings.add(name);
    }
    if (study.isOfSchemes() && headings.size() > 1) {
      Standings standings = new Standings(study, criterion);
      addTotal("Wins/ties/losses", at -> at == 0 ? "" : String.join("/", standings.record(at)));
      addTotal("Mean rank", at -> PlainText.fixed(standings.ranks.mean(at), 2));
      notes.addAll(standings.verdict());
    }
  }

  private void addTotal(String name, IntFunction<String> ofColumn) {
    totals.add(joined(Stream.of(name), IntStream.range(0, headings.size()).mapToObj(ofColumn)));
  }

  private static List<String> joined(Stream<String> names, Stream<String> cells) {
    return Stream.concat(names, cells).toList();
  }

  /** The cells that name a row. */
  private Stream<String> names(String data, String learner) {
    return study.isOfSchemes() ? Stream.of(data) : Stream.of(data, learner);
  }

  private List<String> cells(
      Study.Row row, UnaryOperator<String> name, UnaryOperator<String> mark) {
    return joined(
        names(row.data(), row.learner()).map(PlainText::line).map(name),
        row.all().stream()
            .map(results ->
                criterion.format(results.mean(criterion))
                    + mark.apply(results.markAgainst(row.eager(), criterion))));
  }

  /** A row of totals, with a blank in place of each mark. */
  private static List<String> padded(List<String> total, String blank) {
    return joined(total.stream().limit(1), total.stream().skip(1).map(cell -> cell + blank));
  }

  private String caption(String higher, String lower, String percent) {
    return String.format(
        Locale.ROOT,
        "%s in %s%s.\n"
            + "%s and %s mark a score that is significantly higher or lower than the %s one,\n"
            + "by the corrected paired t-test at %.0f%s.",
        criterion,
        study.design(),
        criterion.isLoss() ? "; lower is better" : "",
        higher,
        lower,
        study.isOfSchemes() ? "first" : "eager",
        100 * Results.SIGNIFICANCE,
        percent);
  }

  /** As aligned text. */
  @Override
  public String toString() {
    List<List<String>> table = new ArrayList<>();
    table.add(joined(names("Data", "Learner"), headings.stream().map(name -> name + "  ")));
    study
        .rows()
        .forEach(
            row -> table.add(cells(row, name -> name, mark -> mark.isEmpty() ? "  " : " " + mark)));
    totals.forEach(total -> table.add(padded(total, "  ")));
    return caption("v", "*", " %")
        + "\n\n"
        + PlainText.table(table).replaceAll(" +\n", "\n")
        + (notes.isEmpty() ? "" : "\n" + String.join("\n", notes) + "\n");
  }

  /** As a LaTeX table, which needs no package. */
  public String toLatex() {
    Map<String, String> marks =
        Map.of("", "\\phantom{$^\\uparrow$}", "v", "$^\\uparrow$", "*", "$^\\downarrow$");
    UnaryOperator<String> heading =
        study.isOfSchemes()
            ? StudyTable::latexText
            : name -> name.replaceFirst(".=.*", "\\$$0\\$").replace("auto", "\\mathrm{auto}");
    List<String> lines = new ArrayList<>();
    lines.add("\\begin{table}");
    lines.add("\\centering");
    lines.add(
        "\\caption{"
            + caption("$\\uparrow$", "$\\downarrow$", "\\,\\%").replace(" x ", " $\\times$ ")
            + "}");
    lines.add("\\medskip");
    lines.add(
        "\\begin{tabular}{"
            + (study.isOfSchemes() ? "l" : "ll")
            + "r".repeat(headings.size())
            + "}");
    lines.add("\\hline");
    lines.add(latexRow(joined(names("Data", "Learner"), headings.stream().map(heading))));
    String data = null;
    for (Study.Row row : study.rows()) {
      if (data == null || !study.isOfSchemes() && !row.data().equals(data)) {
        lines.add("\\hline");
      }
      data = row.data();
      lines.add(latexRow(cells(row, StudyTable::latexText, marks::get)));
    }
    if (!totals.isEmpty()) {
      lines.add("\\hline");
    }
    totals.forEach(total -> lines.add(latexRow(padded(total, marks.get("")))));
    lines.add("\\hline\n\\end{tabular}");
    notes.forEach(note -> lines.add("\\par\\smallskip " + latexText(note)));
    lines.add("\\end{table}\n");
    return String.join("\n", lines);
  }

  private static String latexRow(List<String> cells) {
    return String.join(" & ", cells) + " \\\\";
  }

  private static String latexText(String text) {
    return text.codePoints()
        .mapToObj(letter ->
            LATEX_WORDS.getOrDefault(
                letter, ("#$%&_{}".indexOf(letter) < 0 ? "" : "\\") + Character.toString(letter)))
        .collect(Collectors.joining())
        .replaceAll("-(?=-)", "-{}");
  }

  /** Writes it as CSV, unrounded, with each mean's standard deviation and mark beside it. */
  public void writeCsv(OutputStream out) throws IOException {
    List<String> names =
        joined(
            names("data", "learner"),
            study.columns().stream()
                .flatMap(name -> Stream.of(name, name + " sd", name + " mark")));
    CsvSheet sheet = new CsvSheet(out, names);
    for (Study.Row row : study.rows()) {
      List<String> cells =
          names(row.data(), row.learner()).collect(Collectors.toCollection(ArrayList::new));
      for (Results results : row.all()) {
        DoubleStream.of(results.mean(criterion), results.deviation(criterion))
            .forEach(value -> cells.add(Double.isFinite(value) ? PlainText.exact(value) : ""));
        cells.add(results.markAgainst(row.eager(), criterion));
      }
      sheet.add(cells);
    }
    sheet.flush();
  }
}
