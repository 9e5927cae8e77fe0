//! The choice of vector instructions, made at run time.

use fearless_simd::{Level, Simd};
use serde::Deserialize;

/// A family of vector instructions. All give the same results, to the bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum InstructionSet {
    /// 512-bit vectors, from Ice Lake and Zen 4 on.
    Avx512,
    /// 256-bit vectors.
    Avx2,
    /// 128-bit vectors on x86-64.
    Sse42,
    /// 128-bit vectors on 64-bit Arm.
    Neon,
    /// What every processor of the build's target has.
    Baseline,
}

impl InstructionSet {
    /// The sets that this processor has, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [Self::Avx512, Self::Avx2, Self::Sse42, Self::Neon, Self::Baseline]
            .into_iter()
            .filter(|set| set.level().is_some())
    }

    /// The fastest set that this processor has.
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self::Baseline)
    }

    /// The name that its maker uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Avx512 => "AVX-512",
            Self::Avx2 => "AVX2",
            Self::Sse42 => "SSE4.2",
            Self::Neon => "NEON",
            Self::Baseline => "baseline",
        }
    }

    pub(crate) fn level(self) -> Option<Level> {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Level::new().as_avx512().map(Level::Avx512),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => Level::new().as_avx2().map(Level::Avx2),
            #[cfg(target_arch = "x86_64")]
            Self::Sse42 => Level::new().as_sse4_2().map(Level::Sse4_2),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => Level::new().as_neon().map(Level::Neon),
            Self::Baseline => Some(Level::baseline()),
            _ => None,
        }
    }
}

/// Whether there are 32 registers of 512 bits.
#[inline(always)]
pub fn has_wide_registers(level: Level) -> bool {
    #[cfg(target_arch = "x86_64")]
    return level.as_avx512().is_some();
    #[cfg(not(target_arch = "x86_64"))]
    {
        let _ = level;
        false
    }
}

/// Asks for data that will soon be needed. Stable Rust can do that on x86-64 only.
#[inline(always)]
pub fn prefetch<S: Simd, T>(simd: S, items: &[T]) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = simd.level().as_sse2() {
        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(sse2: Sse2, address: *const i8) {
                std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address);
            }
        );
        // The items may start anywhere in a line.
        let start = items.as_ptr().addr() % 64;
        for offset in (0..start + size_of_val(items)).step_by(64).filter(|_| !items.is_empty()) {
            fetch(sse2, items.as_ptr().cast::<i8>().wrapping_add(offset));
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (simd, items);
}
