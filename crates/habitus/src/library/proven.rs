//! What its ledger makes of a fitted imitation: how sure it has to be, or why it does not answer.

use habitus_method::proof::{Band, Lack, Verdict};
use habitus_method::{Description, Terms};
use habitus_text::display::counted;

fn explained(lack: Lack, verdict: &Verdict) -> String {
    let (checks, errors) = (counted(verdict.tally.checks.round() as usize, "check"), verdict.tally.errors.round());
    match lack {
        Lack::Requests(more) if verdict.tally.checks < 0.5 => {
            format!("it has had no check yet; proof takes about {}", counted(more.max(1), "more request"))
        }
        Lack::Requests(more) => format!(
            "the model differed in {errors} of {checks} of its surest answers; proof takes about {}",
            counted(more.max(1), "more request")
        ),
        Lack::Sureness => "it is not sure enough of any answer yet".to_owned(),
        Lack::Agreement => format!(
            "the model differed in {errors} of {checks} of its surest answers, which is too often for max_error"
        ),
        Lack::RareLabel { checks, requests: Some(more) } => format!(
            "its rarest label has come in {}, too few to know that it is not lost; proof takes about {}",
            counted(checks, "check"),
            counted(more.max(1), "more request")
        ),
        Lack::RareLabel { checks: 0, .. } => {
            "its rarest label has not come in a check, so nothing shows that it is not lost".to_owned()
        }
        Lack::RareLabel { checks, .. } => {
            format!("it loses too many of a rare label, which has come in {}", counted(checks, "check"))
        }
    }
}

/// `own` is what the method says of itself. If that has a lack, it answers no new request.
pub fn described(own: Description, verdict: &Verdict, terms: Terms) -> Description {
    let [new, seen] = verdict.proven.map(|band| band.map(Band::doubt_max));
    let new = new.filter(|_| own.lack.is_none());
    let lack =
        own.lack.clone().or(verdict.lack.map(|lack| explained(lack, verdict))).filter(|_| new.or(seen).is_none());
    let approved = if terms.is_approved { own.doubt_max } else { -1.0 };
    // Held-out examples say what an approval would bring, and the ledger what a proof has.
    let (held_out, checks, errors) = match lack.is_none() && !terms.is_approved || own.held_out == 0 {
        true => (verdict.requests, verdict.tally.checks.round() as usize, verdict.tally.errors.round() as usize),
        false => (own.held_out, own.checks, own.errors),
    };
    Description {
        held_out,
        checks,
        errors: errors.min(checks),
        requests_needed: match verdict.lack {
            Some(Lack::Requests(more) | Lack::RareLabel { requests: Some(more), .. }) => Some(more.max(1)),
            _ => None,
        },
        lack,
        doubt_max: new.unwrap_or(-1.0).max(approved),
        seen_doubt_max: seen,
        ..own
    }
}
