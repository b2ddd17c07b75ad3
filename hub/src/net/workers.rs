//! Threads for the costly work that anyone may ask for, shared fairly between addresses.

use std::{
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use tokio::{sync::oneshot, time::timeout};

use super::{
    ClientAddress,
    debt::{Debt, Debts},
};

/// An address's work is remembered for this many times as long as it took.
const MEMORY_FACTOR: u32 = 100;
/// An address whose remembered work is less than this is served even while the threads rest.
const LIGHT_USE: Duration = Duration::from_millis(50);

/// Threads that rest work for one part in this many, once they have worked for `BURST`.
const REST_FACTOR: u32 = 4;
const BURST: Duration = Duration::from_secs(2);

/// The bounds of some [`Workers`].
#[derive(Debug, Clone, Copy)]
pub struct WorkerLimits {
    pub threads: u16,
    pub max_waiting: usize,
    pub max_wait: Duration,
    /// Whether they leave most of their time to the engines on the same machine.
    pub rest: bool,
}

/// Why work has no result.
#[derive(Debug, PartialEq, Eq)]
pub enum WorkError {
    /// It was not begun.
    Busy,
    Panicked,
}

/// Runs work off the relay's threads. The address that has had least of them lately goes first.
#[derive(Debug)]
pub struct Workers(Arc<SharedBacklog>);

#[derive(Debug)]
struct SharedBacklog {
    limits: WorkerLimits,
    backlog: Mutex<Backlog>,
    changed: Condvar,
}

#[derive(Debug)]
struct Backlog {
    /// Oldest first.
    waiting: Vec<WaitingWork>,
    by_address: Debts,
    of_all: Debt,
    closed: bool,
}

struct WaitingWork {
    address: ClientAddress,
    begun: oneshot::Sender<()>,
    run: Box<dyn FnOnce() + Send>,
}

impl std::fmt::Debug for WaitingWork {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.address.fmt(f)
    }
}

impl Workers {
    /// Starts the threads, which end when this is dropped.
    pub fn start(name: &str, limits: WorkerLimits) -> io::Result<Self> {
        let backlog = Mutex::new(Backlog::new());
        let workers = Self(Arc::new(SharedBacklog { limits, backlog, changed: Condvar::new() }));
        for _ in 0..limits.threads {
            let shared = workers.0.clone();
            thread::Builder::new().name(name.to_owned()).spawn(move || shared.work())?;
        }
        Ok(workers)
    }

    /// Does `work` in its turn. Work that has begun goes on even if this future is dropped.
    pub async fn run<T: Send + 'static>(
        &self,
        address: ClientAddress,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, WorkError> {
        let ((begun, has_begun), (done, outcome)) = (oneshot::channel(), oneshot::channel());
        let run = Box::new(move || drop(done.send(work())));
        let WorkerLimits { max_waiting, max_wait, .. } = self.0.limits;
        self.0.lock().add(WaitingWork { address, begun, run }, max_waiting, Instant::now());
        self.0.changed.notify_one();
        timeout(max_wait, has_begun).await.ok().and_then(Result::ok).ok_or(WorkError::Busy)?;
        outcome.await.or(Err(WorkError::Panicked))
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.0.lock().closed = true;
        self.0.changed.notify_all();
    }
}

impl SharedBacklog {
    fn lock(&self) -> MutexGuard<'_, Backlog> {
        self.backlog.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self) {
        while let Some(WaitingWork { address, begun, run }) = self.next() {
            if begun.send(()).is_ok() {
                let start = Instant::now();
                // Its caller hears of a panic, and the thread serves the next.
                catch_unwind(AssertUnwindSafe(run)).ok();
                self.lock().count(address, start.elapsed(), self.limits, Instant::now());
            }
        }
    }

    fn next(&self) -> Option<WaitingWork> {
        let mut backlog = self.lock();
        while !backlog.closed {
            let wait = match backlog.take(Instant::now()) {
                Ok(work) => return Some(work),
                Err(wait) => wait,
            };
            let woken = self.changed.wait_timeout(backlog, wait);
            backlog = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        None
    }
}

impl Backlog {
    fn new() -> Self {
        let of_all = Debt::default();
        Self { waiting: Vec::new(), by_address: Debts::new(), of_all, closed: false }
    }

    /// What each waiting address has used lately, and its place.
    fn uses(&self, now: Instant) -> impl Iterator<Item = (Duration, usize)> {
        let used = move |work: &WaitingWork| self.by_address.owed(work.address.0, now);
        self.waiting.iter().map(move |work| used(work) / MEMORY_FACTOR).zip(0..)
    }

    /// With too many waiting, the work of the heaviest user is dropped.
    fn add(&mut self, work: WaitingWork, max_waiting: usize, now: Instant) {
        self.waiting.retain(|work| !work.begun.is_closed());
        self.waiting.push(work);
        if self.waiting.len() > max_waiting
            && let Some((_, place)) = self.uses(now).max()
        {
            self.waiting.remove(place);
        }
    }

    /// The next work, or how long to wait before asking again.
    fn take(&mut self, now: Instant) -> Result<WaitingWork, Duration> {
        let (used, place) = self.uses(now).min().ok_or(Duration::MAX)?;
        let rest = self.of_all.owed(now).saturating_sub(BURST * REST_FACTOR);
        if used < LIGHT_USE || rest.is_zero() { Ok(self.waiting.remove(place)) } else { Err(rest) }
    }

    fn count(
        &mut self,
        address: ClientAddress,
        took: Duration,
        limits: WorkerLimits,
        now: Instant,
    ) {
        self.by_address.add(address.0, took * MEMORY_FACTOR, now);
        if limits.rest {
            // From its start, since the time that it took is one of the parts.
            let cost = took * REST_FACTOR / u32::from(limits.threads);
            self.of_all = self.of_all.plus(cost, now.checked_sub(took).unwrap_or(now));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::{pin::pin, sync::mpsc};

    use futures_util::{FutureExt, future::join_all};

    use super::*;

    const LIMITS: WorkerLimits =
        WorkerLimits { threads: 1, max_waiting: 3, max_wait: Duration::MAX, rest: true };

    fn address(letter: char) -> ClientAddress {
        ClientAddress(letter.to_string().repeat(8).parse().unwrap())
    }

    /// Keeps the one thread busy until the sender is used, although its caller has left.
    async fn occupy(workers: &Workers) -> mpsc::Sender<()> {
        let ((start, started), (finish, finished)) = (oneshot::channel(), mpsc::channel());
        tokio::select! {
            biased;
            _ = started => (),
            _ = workers.run(address('a'), move || (start.send(()), finished.recv())) => panic!(),
        };
        finish
    }

    /// The runtime has one thread, so this would never end if the work ran on it.
    #[tokio::test]
    async fn slow_work_leaves_the_runtime_free_and_its_queue_is_bounded() {
        let workers = Workers::start("test", WorkerLimits { rest: false, ..LIMITS }).unwrap();
        let finish = occupy(&workers).await;
        let mut waiting = pin!(join_all((0..3).map(|_| workers.run(address('b'), || ()))));
        assert!(waiting.as_mut().now_or_never().is_none());
        assert_eq!(workers.run(address('b'), || ()).await, Err(WorkError::Busy));
        finish.send(()).unwrap();
        assert!(waiting.await.iter().all(Result::is_ok));
    }

    #[tokio::test]
    async fn a_client_that_leaves_frees_no_thread_until_the_work_ends() {
        let limits = WorkerLimits { max_wait: Duration::from_secs(1), rest: false, ..LIMITS };
        let workers = Workers::start("test", limits).unwrap();
        let finish = occupy(&workers).await;
        assert_eq!(workers.run(address('b'), || ()).await, Err(WorkError::Busy));
        finish.send(()).unwrap();
        assert_eq!(workers.run(address('b'), || 7).await, Ok(7));
    }

    #[tokio::test]
    async fn a_thread_outlives_work_that_panics() {
        let workers = Workers::start("test", WorkerLimits { rest: false, ..LIMITS }).unwrap();
        let panicked = workers.run::<()>(address('a'), || panic!("on purpose")).await;
        assert_eq!(panicked, Err(WorkError::Panicked));
        assert_eq!(workers.run(address('a'), || 7).await, Ok(7));
    }

    #[test]
    fn a_light_user_displaces_and_overtakes_heavy_ones_who_wait_out_the_rest() {
        let (mut backlog, seconds) = (Backlog::new(), Duration::from_secs);
        let now = Instant::now() + seconds(10);
        backlog.count(address('a'), seconds(2), LIMITS, now - seconds(1));
        backlog.count(address('b'), seconds(1), LIMITS, now);
        let mut callers = ['a', 'a', 'b', 'c'].map(|letter| {
            let (begun, caller) = oneshot::channel();
            let work = WaitingWork { address: address(letter), begun, run: Box::new(|| ()) };
            backlog.add(work, LIMITS.max_waiting, now);
            caller
        });
        assert_eq!(callers[1].try_recv(), Err(oneshot::error::TryRecvError::Closed));

        let mut take = |after| backlog.take(now + seconds(after)).map(|work| work.address);
        let [a, b, c] = ['a', 'b', 'c'].map(|letter| Ok(address(letter)));
        assert_eq!([0, 0, 1, 1, 1].map(&mut take), [c, Err(seconds(1)), b, a, Err(Duration::MAX)]);
    }
}
