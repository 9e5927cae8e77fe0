//! The core's threads. Their jobs never wait for a lock that a caller may hold.
//!
//! A call that may use all cores shares one pool with all others. A call with a limit borrows a pool
//! of that size for itself. Jobs that start further jobs stay in their pool, so the limit holds.

use std::cell::Cell;
use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::Instant;
use std::{mem, process};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::Result;
use crate::memory;

/// The number of queries that share each pass over the rows. A batch of up to this size runs on the
/// caller's thread, so a host with its own workers does not also use our pool.
pub const TILE: usize = 64;

static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));
/// The pools, with the process that started them.
static POOLS: Mutex<(u32, Vec<Arc<ThreadPool>>)> = Mutex::new((0, Vec::new()));

thread_local! {
    static HELP: Cell<u64> = const { Cell::new(0) };
    static IS_WORKER: Cell<bool> = const { Cell::new(false) };
}

/// The nanoseconds that the pools have worked for this thread so far. The thread's CPU clock does
/// not count them.
pub fn help_received() -> u64 {
    HELP.get()
}

/// `None` where the system refuses more threads.
fn pool_of(size: usize) -> Option<Arc<ThreadPool>> {
    let (owner, pools) = &mut *POOLS.lock().unwrap_or_else(PoisonError::into_inner);
    if mem::replace(owner, process::id()) != *owner {
        // A forked child has its parent's pools without their threads, so even ending them could hang.
        mem::forget(mem::take(pools));
    }
    let is_free = |pool: &Arc<ThreadPool>| size == *CORES || Arc::strong_count(pool) == 1;
    if let Some(pool) = pools.iter().find(|it| it.current_num_threads() == size && is_free(it)) {
        return Some(pool.clone());
    }
    let builder = ThreadPoolBuilder::new().num_threads(size).start_handler(|_| IS_WORKER.set(true));
    pools.push(Arc::new(builder.thread_name(|number| format!("lazymeta-{number}")).build().ok()?));
    pools.last().cloned()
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
        map_on(if self.0 == 0 { *CORES } else { self.0.min(*CORES) }, jobs, work)
    }

    /// Answers `count` queries a tile at a time, and joins the results.
    pub fn by_tile<T: Send>(
        self,
        count: usize,
        answer: impl Fn(Range<usize>) -> Result<Vec<T>> + Sync,
    ) -> Result<Vec<T>> {
        let tile = |start: usize| answer(start..count.min(start + TILE));
        if count <= TILE {
            return tile(0);
        }
        let tiles = self.map(memory::collect((0..count).step_by(TILE))?, tile)?;
        let mut answers = memory::with_capacity(tiles.iter().map(Vec::len).sum())?;
        answers.extend(tiles.into_iter().flatten());
        Ok(answers)
    }
}

fn map_on<J: Send, T: Send>(
    threads: usize,
    jobs: Vec<J>,
    work: impl Fn(J) -> Result<T> + Send + Sync,
) -> Result<Vec<T>> {
    if threads == 1 || jobs.len() <= 1 {
        return jobs.into_iter().map(work).collect();
    }
    let mut results = memory::with_capacity(jobs.len())?;
    // Each job can be stolen alone: they may be few and uneven.
    if IS_WORKER.get() {
        jobs.into_par_iter().with_max_len(1).map(work).collect_into_vec(&mut results);
    } else if let Some(pool) = pool_of(threads) {
        let nanoseconds = AtomicU64::new(0);
        let timed = |job| {
            let start = Instant::now();
            let result = work(job);
            nanoseconds.fetch_add(start.elapsed().as_nanos() as u64, Relaxed);
            result
        };
        pool.install(|| {
            jobs.into_par_iter().with_max_len(1).map(timed).collect_into_vec(&mut results)
        });
        HELP.set(HELP.get() + nanoseconds.into_inner());
    } else {
        results.extend(jobs.into_iter().map(work));
    }
    results.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::thread;
    use std::time::Duration;

    use super::map_on;

    #[test]
    fn jobs_and_those_that_they_start_share_no_more_threads_than_the_limit() {
        for limit in [3, 8] {
            let job = |()| {
                thread::sleep(Duration::from_millis(1));
                Ok(thread::current().id())
            };
            let used = map_on(limit, vec![(); 15], |()| map_on(limit, vec![(); 15], job)).unwrap();
            assert!((2..=limit).contains(&used.concat().into_iter().collect::<HashSet<_>>().len()));
        }
    }
}
