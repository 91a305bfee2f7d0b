//! Held-out folds, and the seeded order that training uses. The same examples always give the same fit.

use crate::pause;

pub const FOLDS: usize = 5;
/// With fewer examples, a thread costs more than it saves.
const THREADED_MIN: usize = 200;

/// FNV-1a, and then a mix, so that the low bits are as good as the high ones.
pub fn hash(parts: &[&str]) -> u64 {
    let bytes = parts.iter().flat_map(|part| part.bytes().chain([0xff]));
    mixed(bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)))
}

pub fn mixed(value: u64) -> u64 {
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

/// Equal keys share a fold, so that no example is checked against its own copy.
pub fn fold_of(key: &str) -> usize {
    (hash(&[key]) % FOLDS as u64) as usize
}

pub fn shuffled(count: usize, seed: usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by_cached_key(|at| mixed((*at + seed * count) as u64));
    order
}

/// Trains once without each fold, and once on all. The number `FOLDS` leaves nothing out.
pub fn for_each_fold<T: Send>(examples: usize, train: impl Fn(usize) -> T + Sync) -> (Vec<T>, T) {
    if examples < THREADED_MIN {
        return ((0..FOLDS).map(&train).collect(), train(FOLDS));
    }
    // More threads than cores would only hold more memory at once.
    let threads = std::thread::available_parallelism().map_or(1, usize::from).min(FOLDS + 1);
    let share = |thread: usize| (thread..=FOLDS).step_by(threads).map(|fold| (fold, train(fold))).collect::<Vec<_>>();
    let mut all = std::thread::scope(|scope| {
        let start = |thread: usize| {
            let hook = pause::hook();
            scope.spawn(move || pause::during(hook, || share(thread)))
        };
        let running: Vec<_> = (1..threads).map(start).collect();
        let own = share(0);
        let ended =
            running.into_iter().flat_map(|run| run.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        ended.chain(own).collect::<Vec<_>>()
    });
    all.sort_by_key(|(fold, _)| *fold);
    let (_, whole) = all.pop().expect("the last fold leaves nothing out");
    (all.into_iter().map(|(_, trained)| trained).collect(), whole)
}
