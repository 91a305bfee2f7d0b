//! Lets whoever trains a learner hold it up, since one fit can keep every core busy for many seconds.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

/// The hook runs at one of this many points, so that a point costs next to nothing.
const POINTS_APART: u8 = 16;

/// Returns once the work may go on.
pub type Hook = Arc<dyn Fn() + Send + Sync>;

thread_local! {
    static HOOK: RefCell<Option<Hook>> = const { RefCell::new(None) };
    static PASSED: Cell<u8> = const { Cell::new(0) };
}

/// Puts back the hook from before, even after a panic.
struct Restore(Option<Hook>);

impl Drop for Restore {
    fn drop(&mut self) {
        HOOK.set(self.0.take());
    }
}

/// This thread's, for a thread that it starts.
pub fn hook() -> Option<Hook> {
    HOOK.with_borrow(Clone::clone)
}

pub fn during<T>(hook: Option<Hook>, work: impl FnOnce() -> T) -> T {
    let _restore = Restore(HOOK.replace(hook));
    work()
}

/// For the body of a long loop that holds no lock. It never changes a result.
pub fn point() {
    if PASSED.replace((PASSED.get() + 1) % POINTS_APART) == 0 {
        hook().into_iter().for_each(|hook| hook());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::folds::{FOLDS, for_each_fold};
    use std::sync::atomic::{AtomicUsize, Ordering};

    #[test]
    fn every_fold_is_held_up_on_any_thread_and_later_work_is_not() {
        let calls = Arc::new(AtomicUsize::new(0));
        let counted = calls.clone();
        let work = || for_each_fold(1_000, |_| (0..POINTS_APART).for_each(|_| point()));
        during(Some(Arc::new(move || _ = counted.fetch_add(1, Ordering::Relaxed))), work);
        work();
        assert_eq!(calls.load(Ordering::Relaxed), FOLDS + 1);
    }
}
