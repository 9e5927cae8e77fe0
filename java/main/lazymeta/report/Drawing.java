package lazymeta.report;

import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.jfree.chart.ChartUtils;
import org.jfree.pdf.PDFDocument;
import org.jfree.pdf.PDFHints;
import org.jfree.svg.SVGGraphics2D;

/** A figure, and its files. Drawing needs fonts, but no display. */
public interface Drawing {
  /** Its width in points. */
  int width();

  /** Its height in points. */
  int height();

  /** Paints all of it. */
  void draw(Graphics2D page);

  /** As SVG, in which text stays text. */
  default byte[] toSvg() {
    SVGGraphics2D page = new SVGGraphics2D(width(), height());
    // Otherwise viewers snap thin lines to their pixels, and some of them vanish.
    page.setCheckStrokeControlHint(false);
    draw(page);
    return page.getSVGDocument().getBytes(StandardCharsets.UTF_8);
  }

  /** As PDF. Text becomes outlines, which suit any alphabet and need no font to be embedded. */
  default byte[] toPdf() {
    PDFDocument document = new PDFDocument();
    Graphics2D page = document.createPage(new Rectangle(width(), height())).getGraphics2D();
    page.setRenderingHint(PDFHints.KEY_DRAW_STRING_TYPE, PDFHints.VALUE_DRAW_STRING_TYPE_VECTOR);
    draw(page);
    return document.getPDFBytes();
  }

  /** As PNG, with two pixels for each point. */
  default byte[] toPng() throws IOException {
    BufferedImage image = new BufferedImage(2 * width(), 2 * height(), BufferedImage.TYPE_INT_RGB);
    Graphics2D page = image.createGraphics();
    page.scale(2, 2);
    page.setRenderingHint(
        RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
    draw(page);
    page.dispose();
    return ChartUtils.encodeAsPNG(image);
  }
}
