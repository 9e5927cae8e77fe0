package lazymeta.report;

import java.awt.Rectangle;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jfree.chart.JFreeChart;
import org.jfree.svg.SVGGraphics2D;
import org.jfree.svg.SVGUtils;
import org.jfree.svg.ViewBox;

/** One page of HTML that needs no other file. All that it is given stays text. */
public final class Html {
  /** Even if markup got in, the page could run nothing and fetch nothing. */
  private static final String POLICY = "default-src 'none'; style-src 'unsafe-inline'";

  private final StringBuilder page = new StringBuilder();
  private int figures;

  public Html(String title) throws IOException {
    page.append("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n")
        .append("<meta http-equiv=\"Content-Security-Policy\" content=\"" + POLICY + "\">\n")
        .append("<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
    try (InputStream style = Html.class.getResourceAsStream("page.css")) {
      page.append(
          "<style>\n" + new String(style.readAllBytes(), StandardCharsets.UTF_8) + "</style>\n");
    }
    text("title", title).text("h1", title);
  }

  /** Adds an element such as "p", or "p class=note". */
  public Html text(String element, String text) {
    page.append('<').append(element).append('>').append(escaped(text));
    page.append("</").append(element.split(" ")[0]).append(">\n");
    return this;
  }

  /**
   * The first row has the headings. The first {@code words} columns are text, and the rest numbers.
   */
  public Html table(List<List<String>> rows, int words) {
    page.append("<table>\n");
    for (List<String> row : rows) {
      boolean isHead = row == rows.get(0);
      page.append(isHead ? "<thead><tr>" : "<tr>");
      for (int column = 0; column < row.size(); column++) {
        text((isHead ? "th" : "td") + (column < words ? "" : " class=number"), row.get(column));
      }
      page.append(isHead ? "</tr></thead>\n" : "</tr>\n");
    }
    page.append("</table>\n");
    return this;
  }

  /** Adds charts of this size in points, side by side as far as there is room. */
  public Html charts(List<JFreeChart> charts, int width, int height) {
    page.append("<div class=charts>\n");
    for (JFreeChart chart : charts) {
      SVGGraphics2D svg = new SVGGraphics2D(width, height);
      svg.setCheckStrokeControlHint(false);
      svg.setGeomDoubleConverter(SVGUtils.createDoubleConverter(1));
      svg.setDefsKeyPrefix("figure" + ++figures);
      chart.draw(svg, new Rectangle(width, height));
      page.append("<figure>")
          .append(svg.getSVGElement(null, true, new ViewBox(0, 0, width, height), null, null))
          .append("</figure>\n");
    }
    page.append("</div>\n");
    return this;
  }

  private static String escaped(String text) {
    return PlainText.line(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  public byte[] toBytes() {
    return (page + "</html>\n").getBytes(StandardCharsets.UTF_8);
  }
}
