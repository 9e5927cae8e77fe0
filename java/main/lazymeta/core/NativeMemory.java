package lazymeta.core;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Frees a native model once its owner is unreachable, because nothing in WEKA closes a classifier.
 * The collector cannot see native memory, so this asks for a collection whenever that has doubled.
 */
final class NativeMemory {
  private static final long FIRST_LIMIT = 256L << 20;
  private static final Cleaner CLEANER = Cleaner.create();
  private static final Set<NativeMemory> HELD = ConcurrentHashMap.newKeySet();
  private static final AtomicLong TOTAL = new AtomicLong();

  private static volatile long limit = FIRST_LIMIT;

  private final AtomicLong bytes = new AtomicLong();
  private final WeakReference<Object> owner;
  private final Cleaner.Cleanable cleanable;

  NativeMemory(Object owner, long handle) {
    this.owner = new WeakReference<>(owner);
    cleanable =
        CLEANER.register(
            owner,
            () -> {
              Native.free(handle);
              TOTAL.addAndGet(-bytes.getAndSet(0));
              HELD.remove(this);
            });
    HELD.add(this);
  }

  /** Counts memory that the model is about to take, or refuses if the machine lacks it. */
  void grow(long more) {
    requireRoom(more);
    bytes.addAndGet(more);
    TOTAL.addAndGet(more);
  }

  static void requireRoom(long more) {
    if (TOTAL.get() + more > limit) {
      makeRoom(more);
    }
  }

  void free() {
    cleanable.clean();
  }

  private static synchronized void makeRoom(long more) {
    System.gc();
    long needed = more;
    for (NativeMemory memory : HELD) {
      if (memory.owner.get() == null) {
        memory.free();
      } else {
        needed += memory.bytes.get();
      }
    }
    // Linux grants more memory than it has and kills the process later, so a successful allocation
    // proves nothing.
    long available = machineBytes() - Runtime.getRuntime().totalMemory();
    if (needed > available) {
      throw new IllegalStateException(
          String.format(
              "not enough native memory: the rows need about %d MB outside the Java heap, and at"
                  + " most %d MB are left. Use fewer rows or attributes",
              needed >> 20, available >> 20));
    }
    limit = Math.min(available, Math.max(FIRST_LIMIT, 2 * needed));
  }

  /** Memory and swap of the machine, or of the container that the JVM runs in. */
  private static long machineBytes() {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    return system.getTotalMemorySize() + Math.max(0, system.getTotalSwapSpaceSize());
  }
}
