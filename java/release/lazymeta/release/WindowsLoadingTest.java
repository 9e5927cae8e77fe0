package lazymeta.release;

import lazymeta.loading.LoadingContract;

/** Loading under Wine, which like Windows refuses to delete a library that is loaded. */
class WindowsLoadingTest extends LoadingContract {
  @Override
  protected ProcessBuilder onPlatform(ProcessBuilder java) {
    return Platform.WINDOWS_X86_64.adapt(java);
  }

  @Override
  protected int copiesLeft() {
    return 1;
  }
}
