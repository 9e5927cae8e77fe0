package weka.classifiers.meta;

import java.beans.BeanInfo;
import java.beans.IntrospectionException;
import java.beans.Introspector;
import java.beans.PropertyDescriptor;
import java.beans.SimpleBeanInfo;
import java.util.Map;
import lazymeta.ExtentEditor;

/** Gives the radius and k their editors in WEKA's dialogs. Java finds this class by its name. */
public final class LazyMetaBeanInfo extends SimpleBeanInfo {
  /** For Java's introspection. */
  public LazyMetaBeanInfo() {}

  @Override
  public PropertyDescriptor[] getPropertyDescriptors() {
    try {
      BeanInfo plain = Introspector.getBeanInfo(LazyMeta.class, Introspector.IGNORE_ALL_BEANINFO);
      Map<String, Class<?>> editors =
          Map.of("radius", ExtentEditor.Radius.class, "numNeighbours", ExtentEditor.K.class);
      PropertyDescriptor[] properties = plain.getPropertyDescriptors();
      for (PropertyDescriptor property : properties) {
        property.setPropertyEditorClass(editors.get(property.getName()));
      }
      return properties;
    } catch (IntrospectionException e) {
      throw new IllegalStateException(e);
    }
  }
}
