// Rust's standard library imports ProcessPrng from bcryptprimitives.dll. Windows 10 has that and
// Wine 8 does not, so this stands in for it in the tests. It is not shipped, and uses no C runtime,
// which zig would take minutes to build.

// The exported name of RtlGenRandom.
__declspec(dllimport) unsigned char SystemFunction036(void *data, unsigned long size);

__declspec(dllexport) int ProcessPrng(void *data, unsigned long long size) {
  return SystemFunction036(data, (unsigned long)size);
}

int DllMainCRTStartup(void *module, unsigned long reason, void *reserved) { return 1; }
