package lazymeta.render;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lazymeta.engine.Assessment.Reason;
import lazymeta.report.Html;
import lazymeta.report.PlainText;
import lazymeta.workbench.Review;
import lazymeta.workbench.ScoredRow;
import lazymeta.workbench.Tally;
import lazymeta.workbench.Trial;
import org.jfree.chart.JFreeChart;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Utils;

/** One page that tells a colleague how good a model is, what it goes by, and what to check. */
public final class Report {
  private static final int MOST_RANKED = 15;
  private static final int MOST_PLOTTED = 6;
  private static final int MOST_DRIFTS = 15;

  private final Review review;
  private final Attribute target;
  private final Html page;

  /** {@code leftOut} has the columns that the model lacks, with the reasons. */
  public Report(Review review, Map<String, String> leftOut, List<String> notes) throws IOException {
    this.review = review;
    target = review.validation.target;
    page = new Html("Predicting " + target.name());
    verdict();
    scores();
    charts(review.decisive());
    importance();
    suspects();
    if (review.newRows.rows() > 0) {
      unusualRows();
      drift();
    }
    page.text("h2", "How each column was read");
    notes.forEach(note -> page.text("p", note));
    page.table(ColumnTables.types(review.model, leftOut), Integer.MAX_VALUE);
    page.text("p class=note", "Made by LazyMeta with " + review.model.scheme());
  }

  public byte[] toBytes() {
    return page.toBytes();
  }

  private void verdict() {
    QualityText text = new QualityText(review.decisive());
    Tally rows = review.newRows;
    page.text("p class=note", review.model + ".")
        .text("p class=verdict", text.verdict())
        .text(
            "p", "This was measured on " + text.rows() + ". " + String.join(" ", text.findings()));
    if (!review.drift.isEmpty()) {
      page.text(
          "p class=warning",
          String.format(
              "The new rows differ from the training rows, most of all in %s.%s",
              review.drift.keySet().iterator().next().name(),
              review.decisive() == review.validation
                  ? " The model may do worse on them than it did here."
                  : ""));
    }
    if (rows.unusual() > 0.03 * rows.rows() + 2) {
      page.text(
          "p class=warning",
          PlainText.percent((double) rows.unusual() / rows.rows())
              + " of the new rows are unusual, where 1 % would be normal.");
    }
  }

  private void scores() {
    page.text("h2", "Scores");
    Stream.concat(review.onNewRows.stream(), Stream.of(review.validation))
        .map(QualityText::new)
        .forEach(text -> page.text("h3", "On " + text.rows()).table(text.scores(), 1));
    page.text(
        "p class=note",
        "The range shows how far a score may be off because the rows are only a sample. The trivial"
            + " answer knows nothing of a row: it gives "
            + (target.isNominal()
                ? "each label its share of the training rows. Recall is the share of a label's rows"
                    + " that are found, and precision the share of its predictions that are"
                    + " right. The ROC area is the chance that a row with the label is ranked"
                    + " above one without. The Brier score is the squared error of the chances,"
                    + " so less is better."
                : "the mean of the training rows."));
  }

  private void charts(Trial trial) {
    QualityText text = new QualityText(trial);
    List<JFreeChart> charts = QualityCharts.of(trial);
    if (!charts.isEmpty()) {
      page.text("h2", target.isNominal() ? "Finding " + text.positive() : "Errors")
          .text(
              "p",
              "On "
                  + text.rows()
                  + (target.isNominal()
                      ? ". The first two curves should lie far above their dashed lines, which are"
                          + " what guessing gets. The points of the third should lie on theirs."
                      : ". The points should lie near the dashed lines."))
          .charts(charts, target.isNominal() ? 290 : 440, 290);
    }
    if (!trial.quality.cuts.isEmpty()) {
      page.text("h3", "Where to cut")
          .text(
              "p",
              "A row is flagged if its chance of "
                  + text.positive()
                  + " reaches the threshold. A lower one catches more, and costs more false"
                  + " alarms.")
          .table(text.thresholds(), 1);
    }
    if (trial.trivial.length > 2) {
      page.text("h3", "The commonest labels").table(text.labels(), 1);
    }
  }

  private void importance() {
    int bars = Math.min(MOST_RANKED, review.importance.size());
    page.text("h2", "What the model goes by")
        .text(
            "p",
            "An attribute's effect on a row is its part in the difference between that row's answer"
                + " and the average answer. Effects describe the model, and need not be causes.")
        .charts(
            List.of(EffectCharts.importance(review.importance, bars, target, review.policy)),
            700,
            60 + 22 * bars);
    List<JFreeChart> charts =
        review.importance.stream()
            .map(Reason::attribute)
            .filter(attribute -> !attribute.isString())
            .limit(MOST_PLOTTED)
            .map(attribute -> EffectCharts.againstValues(attribute, review.plotted, target))
            .toList();
    if (!charts.isEmpty()) {
      page.text(
              "h3",
              "Effects on "
                  + ReasonText.moved(target, review.policy.positive)
                  + ", by the attribute's value")
          .charts(charts, 290, 240);
    }
  }

  /** A row's values in the leading attributes. */
  private String leading(Instance row) {
    return review.importance.stream()
        .limit(3)
        .map(Reason::attribute)
        .map(each ->
            each.name() + " = " + PlainText.shortened(PlainText.value(row, each.index()), 40))
        .collect(Collectors.joining("; "));
  }

  private String predicted(double[] answer, double decision) {
    return target.isNominal() && !Double.isNaN(decision)
        ? PlainText.value(target, decision) + " (" + PlainText.percent(answer[(int) decision]) + ")"
        : ReasonText.answer(target, decision);
  }

  private void suspects() {
    page.text("h2", "Training rows to check");
    if (review.suspects.isEmpty()) {
      page.text("p", "The other rows contradict no row's " + target.name() + ".");
      return;
    }
    List<List<String>> table = new ArrayList<>();
    table.add(
        List.of(
            review.model.ids().name(),
            "Recorded",
            "The others suggest",
            "Leading values",
            "Suspicion"));
    for (Review.Suspect each : review.suspects) {
      table.add(
          List.of(
              each.name,
              PlainText.value(target, each.row.classValue()),
              predicted(
                  each.answer, target.isNominal() ? Utils.maxIndex(each.answer) : each.answer[0]),
              leading(each.row),
              PlainText.fixed(each.suspicion, 2)));
    }
    page.text(
            "p",
            "The other rows contradict these most strongly, of "
                + PlainText.count(review.contradicted)
                + " in all. Such a row may be a mistake, or just an exception.")
        .table(table, 4);
  }

  private void unusualRows() {
    Tally rows = review.newRows;
    page.text("h2", "Unusual new rows")
        .text(
            "p",
            String.format(
                "%s of the %s new rows are more unusual than 99 %% of the training rows. Trust the"
                    + " answers for such rows less.",
                PlainText.count(rows.unusual()), PlainText.count(rows.rows())));
    List<List<String>> table =
        new ArrayList<>(List.of(List.of("Row", "Prediction", "Unusual values", "Unusualness")));
    for (ScoredRow each : rows.mostUnusual()) {
      table.add(
          List.of(
              each.row.name(),
              predicted(each.assessment.distribution(), each.decision),
              SummaryText.unusualValues(each.assessment, each.row),
              PlainText.fixed(Math.floor(each.assessment.unusualness() * 10) / 10, 1)));
    }
    if (table.size() > 1) {
      page.table(table, 3);
    }
  }

  private void drift() {
    page.text("h2", "How the new rows differ from training");
    if (review.drift.isEmpty()) {
      page.text(
          "p",
          "No attribute differs by more than chance could explain, in a tenth of the rows or"
              + " more.");
    } else {
      page.text(
              "p",
              "The last column is the share of the new rows that would have to change to look like"
                  + " the training rows.")
          .table(ColumnTables.drift(review.drift, MOST_DRIFTS), 3);
    }
  }
}
