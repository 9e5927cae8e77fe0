package lazymeta;

import java.beans.PropertyEditorSupport;

/**
 * Gives a {@link Radius} a text field in WEKA's GUI, which finds this class by its name. The field
 * reports every keystroke, and ignores half-typed text only if the editor refuses it, not the
 * setter.
 */
public final class RadiusEditor extends PropertyEditorSupport {
  @Override
  public String getAsText() {
    return String.valueOf(getValue());
  }

  @Override
  public void setAsText(String text) {
    setValue(Radius.parse(text));
  }
}
