//! The core's thread pool. Its jobs never take a lock, so a caller may hold one while it waits for
//! them.

use std::cell::Cell;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::Result;
use crate::memory;

/// `None` where the system refuses more threads. The caller's thread then does the work.
static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let builder = ThreadPoolBuilder::new().thread_name(|number| format!("lazymeta-{number}"));
    builder.build().ok()
});

thread_local! {
    static HELP: Cell<u64> = const { Cell::new(0) };
}

/// The nanoseconds that the pool has worked for this thread so far. The thread's CPU clock does not
/// count them.
pub fn help_received() -> u64 {
    HELP.get()
}

/// How many threads one call may occupy; 0 means all cores.
#[derive(Clone, Copy)]
pub struct Threads(pub usize);

impl Threads {
    /// Runs `work` on each job and returns the results in order.
    pub fn map<J: Send, T: Send>(
        self,
        jobs: Vec<J>,
        work: impl Fn(J) -> Result<T> + Send + Sync,
    ) -> Result<Vec<T>> {
        let shared = self.0 != 1 && jobs.len() > 1;
        let Some(pool) = shared.then(|| POOL.as_ref()).flatten() else {
            return jobs.into_iter().map(work).collect();
        };
        // Without a limit, each job can be stolen alone: they may be few and uneven.
        let (share, most) = match self.0 {
            0 => (1, 1),
            threads => ((jobs.len() / threads).max(1), usize::MAX),
        };
        let mut results = memory::with_capacity(jobs.len())?;
        let jobs = jobs.into_par_iter().with_min_len(share).with_max_len(most);
        let nanoseconds = AtomicU64::new(0);
        let timed = |job| {
            let start = Instant::now();
            let result = work(job);
            nanoseconds.fetch_add(start.elapsed().as_nanos() as u64, Relaxed);
            result
        };
        pool.install(|| jobs.map(timed).collect_into_vec(&mut results));
        HELP.set(HELP.get() + nanoseconds.into_inner());
        results.into_iter().collect()
    }
}
