package weka.classifiers.meta;

import java.beans.BeanInfo;
import java.beans.IntrospectionException;
import java.beans.PropertyDescriptor;
import java.beans.SimpleBeanInfo;
import lazymeta.options.ExtentEditor;

/** Gives the radius and k their editors in WEKA's dialogs. Java finds this class by its name. */
public final class LazyMetaBeanInfo extends SimpleBeanInfo {
  /** Java merges these two properties with those that it finds by itself. */
  private static final class Extents extends SimpleBeanInfo {
    @Override
    public PropertyDescriptor[] getPropertyDescriptors() {
      return new PropertyDescriptor[] {
        edited("radius", ExtentEditor.Radius.class), edited("numNeighbours", ExtentEditor.K.class)
      };
    }
  }

  /** For Java's introspection. */
  public LazyMetaBeanInfo() {}

  @Override
  public BeanInfo[] getAdditionalBeanInfo() {
    return new BeanInfo[] {new Extents()};
  }

  private static PropertyDescriptor edited(String name, Class<?> editor) {
    try {
      PropertyDescriptor property = new PropertyDescriptor(name, LazyMeta.class);
      property.setPropertyEditorClass(editor);
      return property;
    } catch (IntrospectionException e) {
      throw new IllegalStateException(e);
    }
  }
}
