package lazymeta.release;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What can be read off the libraries, for the systems that cannot be run here. */
class LibrariesTest {
  private static final int MACH_O_64 = 0xfeedfacf;
  private static final int MACH_O_DYLIB = 6;

  @ParameterizedTest
  @ValueSource(strings = {"linux-x86_64", "linux-aarch64"})
  void linuxNeedsNoGlibcAfter217(String platform) throws IOException {
    int newest =
        Pattern.compile("GLIBC_2\\.(\\d+)")
            .matcher(text(library(platform + "/liblazymeta.so")))
            .results()
            .mapToInt(version -> Integer.parseInt(version.group(1)))
            .max()
            .orElseThrow();
    assertTrue(newest <= 17, "needs glibc 2." + newest);
  }

  @ParameterizedTest
  @CsvSource({"macos-x86_64, 0x01000007", "macos-aarch64, 0x0100000c"})
  void macosHasALibraryForItsProcessorWithEveryEntryPoint(String platform, int processor)
      throws Exception {
    byte[] library = library(platform + "/liblazymeta.dylib");
    ByteBuffer header = ByteBuffer.wrap(library).order(ByteOrder.LITTLE_ENDIAN);
    assertEquals(MACH_O_64, header.getInt(0));
    assertEquals(processor, header.getInt(4));
    assertEquals(MACH_O_DYLIB, header.getInt(12));

    String symbols = text(library);
    for (Method method : Class.forName("lazymeta.core.Native").getDeclaredMethods()) {
      String symbol = "_Java_lazymeta_core_Native_" + method.getName();
      assertFalse(Modifier.isNative(method.getModifiers()) && !symbols.contains(symbol), symbol);
    }
  }

  private static byte[] library(String path) throws IOException {
    try (InputStream in = LibrariesTest.class.getResourceAsStream("/lazymeta/native/" + path)) {
      assertNotNull(in, path);
      return in.readAllBytes();
    }
  }

  private static String text(byte[] library) {
    return new String(library, StandardCharsets.ISO_8859_1);
  }
}
