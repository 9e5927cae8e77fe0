package lazymeta.engine;

import java.util.ArrayList;
import java.util.List;
import lazymeta.kernel.Geometry;
import lazymeta.kernel.LocalSet;
import lazymeta.kernel.Neighbours;
import weka.classifiers.Classifier;
import weka.core.Instance;

/** Predicts one query the usual way, and keeps what a prediction throws away. */
public final class Explainer {
  private final Engine engine;
  private final Plan plan;
  private final Instance query;

  private Explainer(Engine engine, Plan plan, Instance query) {
    this.engine = engine;
    this.plan = plan;
    this.query = query;
  }

  /** Explains what the plan predicts for the query. */
  public static Explanation explain(Engine engine, Plan plan, Instance query) throws Exception {
    Explanation[] result = new Explanation[1];
    engine.answerOne(
        query,
        plan.members(),
        (index, masked, answers) -> result[0] = new Explainer(engine, plan, masked).of(answers));
    return result[0];
  }

  private Explanation of(Answer[] answers) throws Exception {
    double[][] distributions = engine.distributions(answers, query);
    List<Explanation.Part> parts = new ArrayList<>();
    for (int index = 0; index < answers.length; index++) {
      Member member = plan.members().get(index);
      Geometry geometry = engine.geometries().of(member.metric());
      Answer answer = answers[index];
      Classifier model =
          answer.distribution() == null
              ? engine.complete().copy()
              : new LocalModels(engine.learner(), engine.training())
                  .modelBehind(member, answer.set, query);
      double nearest = geometry.relativeDistances(List.of(query), null, 1)[0];
      parts.add(
          new Explanation.Part(
              member,
              plan.share(index),
              answer,
              distributions[index],
              neighbours(member, geometry, answer.set),
              model,
              Math.nextUp(nearest)));
    }
    return new Explanation(
        engine.training().schema().header(),
        plan.combine(distributions),
        engine.complete().predict(query),
        parts);
  }

  /** Any neighbourhood holds the nearest rows, so a search for as many gives their distances. */
  private List<Explanation.Neighbour> neighbours(Member member, Geometry geometry, LocalSet set) {
    List<Explanation.Neighbour> neighbours = new ArrayList<>();
    if (set.selected() > 0) {
      Neighbours nearest = geometry.nearest(query, set.selected(), false);
      for (int rank = 0; rank < nearest.size(); rank++) {
        int row = nearest.row(rank);
        if (set.copiesOfRow(row) == 0) {
          continue;
        }
        neighbours.add(
            new Explanation.Neighbour(
                engine.training().numberOf(row),
                member.metric().distanceOf(nearest.sum(rank)),
                set.copiesOfRow(row),
                (Instance) engine.training().rows().get(row).copy()));
      }
    }
    return neighbours;
  }
}
