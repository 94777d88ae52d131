//! Running a job with the best instructions that the processor has.

use super::lanes::{Job, Portable};

#[derive(Clone, Copy, Debug)]
pub enum Kernel {
    Portable,
    #[cfg(target_arch = "x86_64")]
    X86(super::x86::Level),
}

impl Kernel {
    /// Those that this processor can run, the fastest last.
    pub fn available() -> impl Iterator<Item = Self> {
        let kernels = [Self::Portable].into_iter();
        #[cfg(target_arch = "x86_64")]
        let kernels = kernels.chain(super::x86::Level::detect().map(Self::X86));
        kernels
    }

    pub fn run<J: Job>(self, job: J) -> J::Output {
        match self {
            Self::Portable => portable(job),
            #[cfg(target_arch = "x86_64")]
            Self::X86(level) => level.run(job),
        }
    }
}

#[inline(never)]
fn portable<J: Job>(job: J) -> J::Output {
    job.run::<Portable>()
}
