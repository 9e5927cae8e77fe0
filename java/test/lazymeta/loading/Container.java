package lazymeta.loading;

import java.io.File;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;

/** Runs {@link Probe} in class loaders of its own, as an application server or KNIME would. */
public final class Container {
  private Container() {}

  /** Takes "together", "redeploy" or "unload", and then one jar for each class loader. */
  public static void main(String[] args) throws Exception {
    List<String> jars = List.of(args).subList(1, args.length);
    if ("together".equals(args[0])) {
      together(jars);
    } else {
      for (String jar : jars) {
        WeakReference<ClassLoader> closed = redeploy(jar);
        if ("unload".equals(args[0])) {
          awaitCollection(closed);
        }
      }
    }
  }

  private static void together(List<String> jars) throws Exception {
    List<ClassLoader> loaders = new ArrayList<>();
    for (String jar : jars) {
      loaders.add(loader(Path.of(jar)));
    }
    for (int round = 0; round < 2; round++) {
      for (ClassLoader loader : loaders) {
        probe(loader);
      }
    }
  }

  private static WeakReference<ClassLoader> redeploy(String jar) throws Exception {
    Path deployed = Path.of("deployed.jar");
    Files.copy(Path.of(jar), deployed, StandardCopyOption.REPLACE_EXISTING);
    try (URLClassLoader loader = loader(deployed)) {
      probe(loader);
      return new WeakReference<>(loader);
    }
  }

  /** The JVM unloads a library with its class loader, and must survive that. */
  private static void awaitCollection(WeakReference<ClassLoader> loader) throws Exception {
    for (int attempt = 0; loader.get() != null; attempt++) {
      if (attempt == 200) {
        throw new IllegalStateException("Something keeps the closed class loader alive.");
      }
      System.gc();
      Thread.sleep(50);
    }
  }

  private static URLClassLoader loader(Path jar) throws IOException {
    List<URL> urls = new ArrayList<>(List.of(jar.toUri().toURL()));
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      urls.add(Path.of(entry).toUri().toURL());
    }
    return new URLClassLoader(urls.toArray(new URL[0]), ClassLoader.getPlatformClassLoader());
  }

  private static void probe(ClassLoader loader) throws ReflectiveOperationException {
    Class<?> probe = loader.loadClass(Probe.class.getName());
    probe.getMethod("main", String[].class).invoke(null, (Object) new String[0]);
  }
}
