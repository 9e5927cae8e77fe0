package lazymeta.gui;

import java.awt.Color;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lazymeta.data.Rows;
import lazymeta.data.TrainingSet;
import lazymeta.engine.Explanation.Neighbour;
import lazymeta.render.Axes;
import lazymeta.report.Charts;
import lazymeta.workbench.ExplainedRow;
import lazymeta.workbench.Workbench;
import org.jfree.chart.JFreeChart;
import weka.core.Attribute;
import weka.core.Instance;
import weka.core.Instances;

/** One row among its neighbours and a sample of the other training rows, and the charts of that. */
final class Surroundings {
  private static final int MOST_LINES = 20;
  private static final int BACKGROUND_LINES = 60;
  private static final int MOST_ATTRIBUTES = 1000;

  /** Up to this many attributes, a profile names each. */
  private static final int MOST_NAMED = 40;

  private final Workbench bench;
  private final Instances header;
  private final String name;
  private final Instance query;
  private final List<Instance> near;
  private final List<Instance> others;
  private final ClassColours colours;
  private final int selected;

  /** The neighbours are those of the member with the largest share. */
  Surroundings(Workbench bench, ExplainedRow row) {
    this.bench = bench;
    header = row.explanation().header();
    name = "Row " + row.listed().number();
    query = row.listed().values();
    List<Neighbour> neighbours =
        row.explanation().parts().stream()
            .limit(1)
            .flatMap(part -> part.neighbours().stream())
            .toList();
    selected = neighbours.size();
    near = neighbours.stream().limit(Scatter.MOST_POINTS).map(Neighbour::row).toList();
    TrainingSet training = bench.training();
    Set<Integer> taken = neighbours.stream().map(Neighbour::number).collect(Collectors.toSet());
    int[] numbers = training.numbers();
    int[] rest =
        IntStream.range(0, numbers.length)
            .filter(place -> !taken.contains(numbers[place]) && place != row.listed().place())
            .toArray();
    others =
        Rows.evenlySpaced(rest.length, Scatter.MOST_POINTS)
            .mapToObj(at -> training.asGiven(rest[at]))
            .toList();
    colours =
        new ClassColours(row.classAttribute(), row.predicted(row.explanation().distribution()));
  }

  /** The other rows, the neighbours, and the query. */
  private List<Instance> all() {
    return Stream.of(others, near, List.of(query)).flatMap(List::stream).toList();
  }

  JFreeChart onAttributes(int across, int upward) {
    Scatter scatter =
        new Scatter(Axes.of(header.attribute(across)), Axes.of(header.attribute(upward)));
    return chart(
        scatter,
        all().stream().map(row -> new double[] {row.value(across), row.value(upward)}).toList());
  }

  JFreeChart inLearnedSpace() throws Exception {
    List<Instance> all = all();
    double[] plane = bench.plane(all, all.size() - 1);
    Scatter scatter =
        new Scatter(
            Axes.numbers("Main direction of the learned space"), Axes.numbers("Second direction"));
    return chart(
        scatter,
        IntStream.range(0, all.size())
            .mapToObj(row -> Arrays.copyOfRange(plane, 2 * row, 2 * row + 2))
            .toList());
  }

  private JFreeChart chart(Scatter scatter, List<double[]> points) {
    int last = points.size() - 1;
    scatter.add("Other rows", points.subList(0, others.size()), Scatter.GREY, Charts.dot(4), true);
    colours.addTo(scatter, near, points.subList(others.size(), last), 7);
    scatter.note(
        selected > near.size()
            ? "The nearest " + near.size() + " of " + selected + " neighbours are in colour."
            : "The " + selected + " neighbours are in colour.");
    return scatter.around(name, points.get(last));
  }

  /** A line for each row across all attributes, as one draws a spectrum. */
  JFreeChart profile() {
    List<Attribute> usable =
        Collections.list(header.enumerateAttributes()).stream()
            .filter(each -> each.isNumeric() || each.isNominal())
            .toList();
    List<Attribute> attributes =
        Rows.evenlySpaced(usable.size(), MOST_ATTRIBUTES).mapToObj(usable::get).toList();
    Profiles profiles =
        new Profiles(attributes, Stream.concat(others.stream(), near.stream()).toList());
    Rows.evenlySpaced(others.size(), BACKGROUND_LINES)
        .forEach(row -> profiles.add("Other rows", others.get(row), Scatter.GREY, 1));
    for (Instance row : near.subList(0, Math.min(MOST_LINES, near.size()))) {
      int group = colours.groupOf(row.classValue());
      profiles.add(colours.nameOf(group), row, Charts.colour(group), 1);
    }
    profiles.add(name, query, Color.BLACK, 2.5f);
    return profiles.chart(
        attributes.size() <= MOST_NAMED,
        "The nearest " + Math.min(MOST_LINES, near.size()) + " neighbours are in colour.");
  }
}
