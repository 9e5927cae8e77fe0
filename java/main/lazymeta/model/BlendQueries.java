package lazymeta.model;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import lazymeta.core.Blend;
import lazymeta.core.BlendAnswer;
import lazymeta.core.BlendPlan;
import lazymeta.core.Dataset;
import lazymeta.core.QueryRows;
import lazymeta.engine.Explanation;
import lazymeta.engine.Outline;
import lazymeta.local.Answer;
import lazymeta.local.Explainer;
import lazymeta.local.FixedAnswer;
import lazymeta.local.LocalLearner;
import lazymeta.local.Queries;
import lazymeta.work.Reporter;

/**
 * Sends queries to a fitted blend, on the caller's thread. Any guest's answers are computed first.
 */
final class BlendQueries {
  private final LocalLearner local;
  private final Blend blend;

  /** Null unless the base learner has a share. */
  private final Guest guest;

  BlendQueries(LocalLearner local, Blend blend, Guest guest) {
    this.local = local;
    this.blend = blend;
    this.guest = guest;
  }

  /** Fills in the results of some of the queries. */
  void predict(QueryRows queries, int from, int to, double[][] results, Reporter reporter)
      throws Exception {
    Answer[] ofGuest = askGuest(queries, from, to);
    Stream.of(ofGuest).forEach(new Notices(local, reporter)::noted);
    QueryRows inputs = local.training().inputsOf(queries.part(from, to));
    int index = from;
    for (BlendAnswer answer :
        blend.answer(
            inputs, distributions(ofGuest), Double.NaN, false, Queries.names(queries, from))) {
      results[index++] = answer.distribution();
      for (BlendAnswer.Part part : answer.parts()) {
        if (part.size() > 0) {
          local.measures().addAnswer(part.size(), part.size(), false, false);
        }
      }
    }
  }

  private Answer[] askGuest(QueryRows queries, int from, int to) throws Exception {
    return guest == null ? new Answer[0] : guest.answer(queries, from, to);
  }

  private static double[][] distributions(Answer[] answers) {
    return Stream.of(answers).map(Answer::distribution).toArray(double[][]::new);
  }

  List<Outline> outline(QueryRows queries, double confidence) throws Exception {
    double[][] ofGuest = distributions(askGuest(queries, 0, queries.size()));
    List<Outline> outlines = new ArrayList<>();
    for (BlendAnswer answer :
        blend.answer(
            local.training().inputsOf(queries), ofGuest, confidence, false, Dataset.QUERY)) {
      Explainer explainer = new Explainer(local, queries.one(outlines.size()));
      double[] weightiest = answer.weightiest();
      List<Explanation.Neighbour> cases = new ArrayList<>();
      for (int at = 0; at < weightiest.length; at += 2) {
        cases.add(explainer.neighbour((int) weightiest[at], Double.NaN, 1, weightiest[at + 1]));
      }
      outlines.add(new Outline(answer.distribution(), answer.certainty(), cases));
    }
    return outlines;
  }

  Explanation explain(QueryRows query) throws Exception {
    Answer[] ofGuest = askGuest(query, 0, 1);
    QueryRows inputs = local.training().inputsOf(query);
    BlendAnswer answer =
        blend.answer(inputs, distributions(ofGuest), Double.NaN, true, Dataset.QUERY).get(0);
    BlendPlan plan = blend.plan(String.valueOf(guest));
    Explainer explainer = new Explainer(local, query);
    List<Explanation.Part> parts = new ArrayList<>();
    for (BlendAnswer.Part part : answer.parts()) {
      String name = plan.name(part.candidate());
      Explanation.Evidence evidence =
          guest != null && parts.size() == answer.parts().size() - 1
              ? explainer.evidence(guest.member(), ofGuest[0])
              : evidence(explainer, part, name);
      parts.add(new Explanation.Part(name, part.share(), part.distribution(), evidence));
    }
    return explainer.of(answer.distribution(), parts);
  }

  private static Explanation.Evidence evidence(
      Explainer explainer, BlendAnswer.Part part, String name) {
    List<Explanation.Neighbour> cases = new ArrayList<>();
    for (int rank = 0; rank < part.size(); rank++) {
      cases.add(explainer.neighbour(part.row(rank), part.distance(rank), 1, part.weight(rank)));
    }
    String text =
        "Kernel ridge regression on the "
            + part.size()
            + " nearest rows in the "
            + name
            + ".\nIt adds up their classes by their weights, which sum to 1.";
    return new Explanation.Evidence(
        cases, new FixedAnswer(part.distribution(), text), true, null, Double.NaN);
  }
}
