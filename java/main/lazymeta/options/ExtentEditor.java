package lazymeta.options;

import java.awt.Component;
import java.beans.PropertyEditorSupport;
import javax.swing.JTextField;
import javax.swing.event.DocumentEvent;
import javax.swing.event.DocumentListener;

/**
 * A text field for the radius or k in WEKA's dialogs. Both are plain numbers, so that WEKA can
 * sweep them, and this shows their special values as words. Half-typed text changes nothing.
 */
public abstract class ExtentEditor extends PropertyEditorSupport {
  /** Edits the radius. */
  public static final class Radius extends ExtentEditor {
    @Override
    public String getAsText() {
      return Extents.radiusText((Double) getValue());
    }

    @Override
    public void setAsText(String text) {
      setValue(Extents.parseRadius(text));
    }
  }

  /** Edits k. */
  public static final class K extends ExtentEditor {
    @Override
    public String getAsText() {
      return Extents.neighboursText((Integer) getValue());
    }

    @Override
    public void setAsText(String text) {
      setValue(Extents.parseNeighbours(text));
    }
  }

  private JTextField field;
  private boolean syncing;

  ExtentEditor() {}

  @Override
  public boolean supportsCustomEditor() {
    return true;
  }

  @Override
  public Component getCustomEditor() {
    if (field == null) {
      field = new JTextField();
      show();
      field
          .getDocument()
          .addDocumentListener(
              new DocumentListener() {
                @Override
                public void insertUpdate(DocumentEvent event) {
                  unlessSyncing(() -> setAsText(field.getText()));
                }

                @Override
                public void removeUpdate(DocumentEvent event) {
                  insertUpdate(event);
                }

                @Override
                public void changedUpdate(DocumentEvent event) {}
              });
    }
    return field;
  }

  @Override
  public void setValue(Object value) {
    super.setValue(value);
    if (field != null) {
      show();
    }
  }

  private void show() {
    unlessSyncing(() -> {
      field.setText(getAsText());
      field.setEnabled(!getValue().equals(Extents.UNUSED_RADIUS));
    });
  }

  /** Field and value update each other. This keeps one change from bouncing between them. */
  private void unlessSyncing(Runnable change) {
    if (!syncing) {
      syncing = true;
      try {
        change.run();
        field.setToolTipText(null);
      } catch (IllegalArgumentException halfTyped) {
        field.setToolTipText(halfTyped.getMessage());
      } finally {
        syncing = false;
      }
    }
  }
}
