//! What a phrasebook makes of a request: a habit, or else one of its wordings, or else two of them.

use super::habits::Occasion;
use super::pairs;
use super::phrasebook::{FOLLOW_UPS, Phrasebook, SEVERAL};
use habitus_method::tools::history::may_change_meaning;
use habitus_method::tools::{Call, Reach, Toolbox, Trail};
use habitus_method::{Guess, Output, Prediction, Query};
use habitus_text::sentence::Sentence;

/// A prediction, with the key of the method whose it is.
type Keyed = Option<(String, Prediction)>;

/// Under the names that the tools have in this request.
fn as_offered(mut calls: Vec<Call>, query: &Query) -> Output {
    for call in &mut calls {
        if let Some(renamed) = query.request.scene.tools().successor(&call.tool, &Toolbox::default()) {
            call.tool = renamed.to_owned();
        }
    }
    Output::Calls(calls)
}

/// One that is of no one method is the first's to speak of.
fn refusal(book: &Phrasebook, why: String, query: &Query) -> Keyed {
    // Outside a house, the next step of an agent may know better.
    let is_final = !book.is_imitation() || !query.request.scene.house().is_empty();
    Some((book.keys().next()?, if is_final { Prediction::Veto(why) } else { Prediction::Abstain(why) }))
}

fn by_habit(book: &Phrasebook, query: &Query) -> Keyed {
    let (request, scene) = (&query.request.conversation, &query.request.scene);
    // In a frame, other text than the user's varies too.
    let trail =
        Trail::of(&request.turns).filter(|_| request.turns.last().is_some_and(|(_, last)| last == query.text()))?;
    let recalled = book.habits.recall(&Occasion::of(&trail, scene)?)?;
    let Some(calls) = recalled.calls else {
        let why = "the model has had it before, and gave no call or different ones".to_owned();
        return request.ends_with_user().then_some((book.keys().next()?, Prediction::Abstain(why)));
    };
    let key = match &calls[..] {
        _ if recalled.leans => FOLLOW_UPS.to_owned(),
        [only] => book.key_for(&Reach::of(only, scene)),
        _ => SEVERAL.to_owned(),
    };
    Some((key, Prediction::Guess(Guess { is_seen: Some(true), ..Guess::sure(as_offered(calls, query)) })))
}

fn by_pair(book: &Phrasebook, query: &Query) -> Keyed {
    let (scene, mut calls, mut is_seen) = (&query.request.scene, Vec::new(), true);
    for part in pairs::parted(super::without_asides(query.text()), scene)
        .filter(|_| book.is_imitation() && query.knows_history)?
    {
        let habit = book.habits.recall(&Occasion::alone(&part, scene)?);
        is_seen &= habit.is_some();
        calls.extend(match habit {
            Some(habit) => habit.calls?,
            None => Call::all_in(
                &book.hear(&part, scene).ok().filter(|heard| !heard.is_unusual && !book.was_edited(&part))?.reply,
            ),
        });
    }
    let guess = Guess { is_seen: is_seen.then_some(true), is_unusual: true, ..Guess::sure(as_offered(calls, query)) };
    Some((SEVERAL.to_owned(), Prediction::Guess(guess)))
}

fn by_wording(book: &Phrasebook, query: &Query) -> Keyed {
    let (request, text) = (query.request, query.text());
    let heard = match book.hear(text, &request.scene) {
        Ok(heard) => heard,
        Err(why) => {
            return by_pair(book, query)
                .or_else(|| refusal(book, format!("it is like a known command, but {}", why?), query));
        }
    };
    if !query.knows_history && may_change_meaning(&request.conversation, &Sentence::new(text), heard.names_its_target) {
        return Some((heard.key, Prediction::Abstain("it may lean on the earlier turns".to_owned())));
    }
    if book.was_edited(text) {
        return Some((heard.key, Prediction::Abstain("an edit of the instructions has one of its words".to_owned())));
    }
    let output = match Output::from_stored(&heard.reply, request.offers_tools()) {
        Output::Calls(calls) => as_offered(calls, query),
        other => other,
    };
    let objection = book.doubt(&heard, query.max_error).map(str::to_owned);
    let is_seen = Occasion::alone(text, &request.scene).is_some_and(|own| book.habits.has_heard(&own)).then_some(true);
    let guess =
        Guess { objection, is_seen, is_unusual: heard.is_unusual, is_repeat: heard.is_repeat, ..Guess::sure(output) };
    Some((heard.key, Prediction::Guess(guess)))
}

pub fn predict(book: &Phrasebook, query: &Query) -> Keyed {
    query.follows.is_none().then_some(())?;
    by_habit(book, query).or_else(|| query.request.conversation.ends_with_user().then(|| by_wording(book, query))?)
}
