//! The proof that lets an imitation answer: it differs from the model's usual answer less often than the ceiling.
//!
//! Each request is predicted by a method that has not seen its reply. [`betting`] tests such checks, a [`Stratum`] sorts them by
//! doubt and by label, and a [`Ledger`] pools them over refits and over the methods of one context.

pub mod betting;
mod ledger;
mod stratum;
mod usual;

pub use betting::Tally;
pub use ledger::{Ledger, Prover, Verdict};
pub use stratum::{Band, Check, Label, Lack, Stratum, doubt_cap};
pub use usual::{SLIP, Settlement, settled};
