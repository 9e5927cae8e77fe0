//! The core's thread pool. Jobs on it take no locks, so a caller may hold one while it waits.

use std::sync::LazyLock;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{Result, memory};

/// `None` where the system refuses more threads. The caller's thread then does the work.
static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let builder = ThreadPoolBuilder::new().thread_name(|number| format!("lazymeta-{number}"));
    builder.build().ok()
});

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
        let share = jobs.len().checked_div(self.0).unwrap_or(1).max(1);
        let mut results = memory::with_capacity(jobs.len())?;
        let jobs = jobs.into_par_iter().with_min_len(share);
        pool.install(|| jobs.map(work).collect_into_vec(&mut results));
        results.into_iter().collect()
    }
}
