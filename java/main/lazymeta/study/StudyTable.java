package lazymeta.study;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lazymeta.report.CsvSheet;
import lazymeta.report.PlainText;

/** A study's table: the mean scores, marked where a lazy one differs from the eager one. */
public final class StudyTable {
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

  /** The study must have run. */
  public StudyTable(Study study, Criterion criterion) {
    this.study = study;
    this.criterion = criterion;
  }

  private List<String> headings(Function<Extent, String> ofExtent) {
    return Stream.concat(
            Stream.of("Data", "Learner", "eager"), study.extents().stream().map(ofExtent))
        .collect(Collectors.toList());
  }

  private List<String> cells(
      Study.Row row, UnaryOperator<String> name, UnaryOperator<String> mark) {
    Stream<String> scores =
        row.all().stream()
            .map(
                results ->
                    criterion.format(results.mean(criterion))
                        + mark.apply(results.markAgainst(row.eager(), criterion)));
    return Stream.concat(
            Stream.of(row.data(), row.learner()).map(PlainText::line).map(name), scores)
        .collect(Collectors.toList());
  }

  private String caption(String higher, String lower, String percent) {
    return String.format(
        Locale.ROOT,
        "%s in %s%s.\n"
            + "%s and %s mark a score that is significantly higher or lower than the eager one,\n"
            + "by the corrected paired t-test at %.0f%s.",
        criterion,
        study.protocol(),
        criterion.isLoss() ? "; lower is better" : "",
        higher,
        lower,
        100 * Results.SIGNIFICANCE,
        percent);
  }

  /** As aligned text. */
  @Override
  public String toString() {
    List<List<String>> table = new ArrayList<>(List.of(headings(Extent::toString)));
    IntStream.range(2, table.get(0).size())
        .forEach(column -> table.get(0).set(column, table.get(0).get(column) + "  "));
    study
        .rows()
        .forEach(
            row -> table.add(cells(row, name -> name, mark -> mark.isEmpty() ? "  " : " " + mark)));
    return caption("v", "*", " %") + "\n\n" + PlainText.table(table).replaceAll(" +\n", "\n");
  }

  /** As a LaTeX table, which needs no package. */
  public String toLatex() {
    Map<String, String> marks =
        Map.of("", "\\phantom{$^\\uparrow$}", "v", "$^\\uparrow$", "*", "$^\\downarrow$");
    List<String> lines = new ArrayList<>();
    lines.add("\\begin{table}");
    lines.add("\\centering");
    lines.add(
        "\\caption{"
            + caption("$\\uparrow$", "$\\downarrow$", "\\,\\%").replace(" x ", " $\\times$ ")
            + "}");
    lines.add("\\medskip");
    lines.add("\\begin{tabular}{ll" + "r".repeat(1 + study.extents().size()) + "}");
    lines.add("\\hline");
    lines.add(
        String.join(
                " & ",
                headings(extent -> "$" + extent.toString().replace("auto", "\\mathrm{auto}") + "$"))
            + " \\\\");
    String data = null;
    for (Study.Row row : study.rows()) {
      if (!row.data().equals(data)) {
        lines.add("\\hline");
      }
      data = row.data();
      lines.add(String.join(" & ", cells(row, StudyTable::latexText, marks::get)) + " \\\\");
    }
    lines.add("\\hline\n\\end{tabular}\n\\end{table}\n");
    return String.join("\n", lines);
  }

  private static String latexText(String text) {
    return text.codePoints()
        .mapToObj(
            letter ->
                LATEX_WORDS.getOrDefault(
                    letter,
                    ("#$%&_{}".indexOf(letter) < 0 ? "" : "\\") + Character.toString(letter)))
        .collect(Collectors.joining());
  }

  /** Writes it as CSV, unrounded, with each mean's standard deviation and mark beside it. */
  public void writeCsv(OutputStream out) throws IOException {
    List<String> names = new ArrayList<>(List.of("data", "learner"));
    headings(Extent::toString).stream()
        .skip(2)
        .forEach(name -> Collections.addAll(names, name, name + " sd", name + " mark"));
    CsvSheet sheet = new CsvSheet(out, names);
    for (Study.Row row : study.rows()) {
      List<String> cells = new ArrayList<>(List.of(row.data(), row.learner()));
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
