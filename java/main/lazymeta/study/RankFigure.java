package lazymeta.study;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.font.FontRenderContext;
import java.awt.geom.Line2D;
import java.util.ArrayList;
import java.util.List;
import lazymeta.report.Charts;
import lazymeta.report.Drawing;
import lazymeta.report.PlainText;
import org.jfree.chart.text.TextBlock;
import org.jfree.chart.text.TextBlockAnchor;
import org.jfree.chart.text.TextUtils;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.TextAnchor;

/**
 * A critical-difference figure: the schemes hang from an axis of mean ranks, the better half to the
 * left, and a bar joins those that do not differ.
 */
public final class RankFigure implements Drawing {
  private static final int NAME_WIDTH = 200;
  private static final int AXIS_WIDTH = 360;

  /** Between a name and the axis, with room for its mean rank. */
  private static final int ARM = 44;

  private static final int LEFT = NAME_WIDTH + 2 * Charts.FONT.getSize() + ARM;
  private static final int AXIS = 116;
  private static final int LINE = 16;
  private static final int BAR = 9;
  private static final int MOST_NUMBERS = 15;
  private static final FontRenderContext METRICS = new FontRenderContext(null, true, true);

  private final String title;
  private final Standings standings;
  private final List<Integer> order;
  private final List<double[]> bars;
  private final List<String> caption = new ArrayList<>();
  private final List<TextBlock> names = new ArrayList<>();

  /** The height of each scheme's arm, in {@link #order}. */
  private final int[] arms;

  private final double step;
  private final int bottom;

  /** The study must have run. */
  public RankFigure(Study study, Criterion criterion) {
    title = criterion + " in " + study.design();
    standings = new Standings(study, criterion);
    order = standings.order();
    bars = standings.isTested() ? standings.alike() : List.of();
    caption.add(
        "Mean ranks; 1 is the best."
            + (bars.isEmpty()
                ? ""
                : " A bar joins schemes whose ranks do not differ significantly."));
    caption.addAll(standings.verdict());
    // On few data sets, the critical difference is longer than the axis.
    double critical = standings.isTested() ? standings.ranks.criticalDifference() : 1;
    step = AXIS_WIDTH / Math.max(order.size() - 1, critical);
    order.forEach(scheme -> names.add(wrapped(study.columns().get(scheme))));
    arms = new int[order.size()];
    int top = AXIS + LINE + BAR * bars.size();
    int[] ends = {top, top};
    // From the ends of the axis inwards, so that no lines cross.
    for (int turn = 0; turn < arms.length; turn++) {
      int place = turn % 2 == 0 ? turn / 2 : arms.length - 1 - turn / 2;
      int height = LINE * names.get(place).getLines().size() + BAR;
      arms[place] = ends[turn % 2] + height / 2;
      ends[turn % 2] += height;
    }
    bottom = Math.max(ends[0], ends[1]);
  }

  /** The library would break a line between an option's dash and its name. */
  private static TextBlock wrapped(String name) {
    TextBlock block = new TextBlock();
    for (String rest = PlainText.line(name); !rest.isEmpty(); ) {
      int end = rest.length();
      while (Charts.FONT.getStringBounds(rest, 0, end, METRICS).getWidth() > NAME_WIDTH) {
        end--;
      }
      int space = (rest + " ").lastIndexOf(' ', end);
      end = space > 0 ? space : end;
      block.addLine(rest.substring(0, end), Charts.FONT, Color.BLACK);
      rest = rest.substring(end).strip();
    }
    return block;
  }

  @Override
  public int width() {
    return 2 * LEFT + AXIS_WIDTH;
  }

  @Override
  public int height() {
    return bottom + LINE * (2 + caption.size());
  }

  private double across(double rank) {
    return width() / 2.0 + step * (rank - (order.size() + 1) / 2.0);
  }

  @Override
  public void draw(Graphics2D page) {
    page.setPaint(Color.WHITE);
    page.fillRect(0, 0, width(), height());
    page.setPaint(Color.BLACK);
    page.setFont(Charts.TITLE);
    write(page, title, width() / 2.0, 2 * LINE);
    page.setFont(Charts.FONT);
    for (int line = 0; line < caption.size(); line++) {
      write(page, caption.get(line), width() / 2.0, bottom + LINE * (1.5 + line));
    }
    page.setStroke(Charts.THIN);
    if (standings.isTested()) {
      double length = step * standings.ranks.criticalDifference();
      double start = Math.min(across(1), (width() - length) / 2);
      drawScale(page, start, length, 1, AXIS - 2.5 * LINE);
      write(page, "Critical difference", start + length / 2, AXIS - 3 * LINE);
    }
    drawScale(page, across(1), step, order.size() - 1, AXIS);
    for (int rank = 1; rank <= order.size(); rank += 1 + order.size() / MOST_NUMBERS) {
      write(page, Integer.toString(rank), across(rank), AXIS - BAR);
    }
    for (int place = 0; place < order.size(); place++) {
      drawScheme(page, place);
    }
    page.setPaint(Charts.colour(0));
    page.setStroke(new BasicStroke(4, BasicStroke.CAP_BUTT, BasicStroke.JOIN_BEVEL));
    for (int bar = 0; bar < bars.size(); bar++) {
      double y = AXIS + BAR * (1.5 + bar);
      page.draw(
          new Line2D.Double(across(bars.get(bar)[0]) - 2, y, across(bars.get(bar)[1]) + 2, y));
    }
  }

  private static void drawScale(Graphics2D page, double start, double step, int steps, double y) {
    for (int tick = 0; tick <= steps; tick++) {
      double x = start + tick * step;
      page.draw(new Line2D.Double(x, y - 5, x, y));
      page.draw(new Line2D.Double(Math.max(start, x - step), y, x, y));
    }
  }

  private void drawScheme(Graphics2D page, int place) {
    double rank = standings.ranks.mean(order.get(place));
    boolean isLeft = 2 * place < order.size();
    int outward = isLeft ? -1 : 1;
    double end = across(isLeft ? 1 : order.size()) + outward * ARM;
    page.draw(new Line2D.Double(across(rank), AXIS, across(rank), arms[place]));
    page.draw(new Line2D.Double(across(rank), arms[place], end, arms[place]));
    write(page, PlainText.fixed(rank, 2), end - outward * ARM / 2.0, arms[place] - 2);
    TextBlock name = names.get(place);
    name.setLineAlignment(isLeft ? HorizontalAlignment.RIGHT : HorizontalAlignment.LEFT);
    name.draw(
        page,
        (float) end + outward * BAR,
        arms[place],
        isLeft ? TextBlockAnchor.CENTER_RIGHT : TextBlockAnchor.CENTER_LEFT);
  }

  /** Centres text above a point. */
  private static void write(Graphics2D page, String text, double x, double y) {
    TextUtils.drawAlignedString(text, page, (float) x, (float) y, TextAnchor.BOTTOM_CENTER);
  }
}
