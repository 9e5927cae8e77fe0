package lazymeta.gui;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.beans.Introspector;
import java.beans.PropertyDescriptor;
import java.beans.PropertyEditor;
import java.util.stream.Stream;
import javax.swing.JTextField;
import lazymeta.options.Extents;
import org.junit.jupiter.api.Test;
import weka.classifiers.meta.LazyMeta;
import weka.core.PropertyPath;
import weka.core.Utils;

/** The radius and k as WEKA's dialogs and sweeps see them. */
class PropertiesTest {
  private final LazyMeta lazy = new LazyMeta();

  private PropertyEditor editorOf(String name) throws Exception {
    PropertyDescriptor property =
        Stream.of(Introspector.getBeanInfo(LazyMeta.class).getPropertyDescriptors())
            .filter(each -> each.getName().equals(name))
            .findFirst()
            .orElseThrow();
    PropertyEditor editor =
        (PropertyEditor) property.getPropertyEditorClass().getConstructor().newInstance();
    editor.setValue(property.getReadMethod().invoke(lazy));
    return editor;
  }

  @Test
  void theRadiusIsANumberThatWekaCanSweep() {
    assertInstanceOf(Double.class, PropertyPath.getValue(lazy, "radius"));
    PropertyPath.setValue(lazy, "radius", 0.15);
    assertTrue(Utils.toCommandLine(lazy).contains("-R 0.15"));
  }

  @Test
  void halfTypedTextLeavesTheRadiusAlone() throws Exception {
    PropertyEditor editor = editorOf("radius");
    JTextField field = (JTextField) editor.getCustomEditor();
    assertEquals("auto", field.getText());
    field.setText("0.");
    assertEquals(0.0, editor.getValue());
    field.setText("aut");
    assertEquals(0.0, editor.getValue());
    field.setText("auto");
    assertEquals(Double.NaN, editor.getValue());
  }

  @Test
  void aRadiusThatKOverridesIsNotShown() throws Exception {
    lazy.setRadius(0.3);
    lazy.setNumNeighbours(Extents.AUTO_K);
    assertEquals("auto", editorOf("numNeighbours").getAsText());
    assertFalse(Utils.toCommandLine(lazy).contains("-R"));
    assertEquals("unused: k decides", editorOf("radius").getAsText());
    lazy.setRadius(lazy.getRadius());
    lazy.setNumNeighbours(0);
    assertEquals(0.3, lazy.getRadius());
  }
}
