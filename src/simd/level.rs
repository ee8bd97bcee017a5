//! Which instruction set runs.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::Isa;
use super::narrow::Narrow;
#[cfg(target_arch = "x86_64")]
use super::{avx2::Avx2, avx512::Avx512};

/// A family of vector instructions, from the narrowest to the widest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum InstructionSet {
    /// What every processor of the platform has: SSE2 on x86-64, and plain arrays elsewhere.
    Portable,
    /// WebAssembly's, in a module that was built with it.
    Simd128,
    /// Arm's.
    Neon,
    /// 256 bits, with BMI2.
    Avx2,
    /// 512 bits: F, BW, DQ and VL.
    Avx512,
}

const NAMES: [(InstructionSet, &str); 5] = [
    (InstructionSet::Portable, "portable"),
    (InstructionSet::Simd128, "simd128"),
    (InstructionSet::Neon, "neon"),
    (InstructionSet::Avx2, "avx2"),
    (InstructionSet::Avx512, "avx512"),
];

impl InstructionSet {
    /// The widest set that the processor has and `QUADRILLE_SIMD` allows, or what is wrong with
    /// that variable.
    pub fn from_environment() -> Result<Self, ParseInstructionSetError> {
        let cap = match std::env::var_os("QUADRILLE_SIMD").filter(|name| !name.is_empty()) {
            Some(name) => name.to_string_lossy().parse()?,
            None => Self::Avx512,
        };
        Ok(Self::available().filter(|&set| set <= cap).max().unwrap_or(Self::Portable))
    }

    /// The set that the engines use. A cap that cannot be read allows only the portable one.
    pub fn current() -> Self {
        static CURRENT: LazyLock<InstructionSet> = LazyLock::new(|| {
            InstructionSet::from_environment().unwrap_or(InstructionSet::Portable)
        });
        *CURRENT
    }

    /// Every set that this processor can run.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        NAMES.into_iter().map(|(set, _)| set).filter(|set| match set {
            Self::Portable => true,
            Self::Simd128 => cfg!(all(target_arch = "wasm32", target_feature = "simd128")),
            Self::Neon => cfg!(all(target_arch = "aarch64", target_feature = "neon")),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => Avx2::detect().is_some(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Avx512::detect().is_some(),
            #[cfg(not(target_arch = "x86_64"))]
            Self::Avx2 | Self::Avx512 => false,
        })
    }
}

impl fmt::Display for InstructionSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(NAMES[*self as usize].1)
    }
}

/// Text that does not name an [`InstructionSet`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not an instruction set: write portable, neon, avx2 or avx512")]
pub struct ParseInstructionSetError(String);

impl FromStr for InstructionSet {
    type Err = ParseInstructionSetError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text.trim()));
        named.map(|&(set, _)| set).ok_or_else(|| ParseInstructionSetError(text.to_owned()))
    }
}

/// Code that is written once for all instruction sets. Mark `run` as `#[inline(always)]`.
pub(crate) trait Kernel {
    type Output;

    fn run<I: Isa>(self, isa: I) -> Self::Output;
}

/// Runs `kernel` with `set`, or with the portable set if the processor lacks it.
pub(crate) fn dispatch<K: Kernel>(set: InstructionSet, kernel: K) -> K::Output {
    fn run<I: Isa, K: Kernel>(isa: I, kernel: K) -> K::Output {
        isa.outlined(
            #[inline(always)]
            move || kernel.run(isa),
        )
    }
    let level = fearless_simd::Level::baseline();
    #[cfg(target_arch = "x86_64")]
    match (set, Avx512::detect(), Avx2::detect(), level.as_sse2()) {
        (InstructionSet::Avx512, Some(isa), ..) => run(isa, kernel),
        (InstructionSet::Avx2, _, Some(isa), _) => run(isa, kernel),
        (.., sse2) => run(Narrow(sse2.expect("every x86-64 processor has SSE2")), kernel),
    }
    #[cfg(not(target_arch = "x86_64"))]
    match (set, level) {
        #[cfg(target_arch = "aarch64")]
        (InstructionSet::Neon, fearless_simd::Level::Neon(neon)) => run(Narrow(neon), kernel),
        // Such a module loads only where simd128 runs, so a second copy would be dead weight.
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        (_, fearless_simd::Level::WasmSimd128(simd)) => run(Narrow(simd), kernel),
        _ => run(Narrow(fearless_simd::Fallback::new()), kernel),
    }
}
