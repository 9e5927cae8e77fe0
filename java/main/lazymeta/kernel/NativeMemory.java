package lazymeta.kernel;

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

  /** Counts memory that the model is about to take. */
  void grow(long more) {
    bytes.addAndGet(more);
    if (TOTAL.addAndGet(more) > limit) {
      collect();
    }
  }

  void free() {
    cleanable.clean();
  }

  private static synchronized void collect() {
    if (TOTAL.get() > limit) {
      System.gc();
      long live = 0;
      for (NativeMemory memory : HELD) {
        if (memory.owner.get() == null) {
          memory.free();
        } else {
          live += memory.bytes.get();
        }
      }
      limit = Math.max(FIRST_LIMIT, 2 * live);
    }
  }
}
