//! Keeps what a run of expansion found, as the records that the cycle already has.

use super::{Fault, Turn, acting, agenda, believing};
use habitus_cognition::expansion::{Finding, Findings, Hypothesis, IdeaScores, Settings};
use habitus_cognition::memory::belief::{Belief, Evidence, Kind, Status};
use habitus_cognition::records::{Deed, DeedKind, Doubt, Kept, Line, Record, RecordQuery};
use habitus_method::stats::rounded;
use habitus_method::{BeliefId, TextId};

/// `None` if any is gone.
fn cited<T>(turn: &mut Turn, finding: &Finding<T>) -> Result<Option<Vec<Belief>>, Fault> {
    finding.beliefs().iter().map(|id| turn.get(id.0)).collect()
}

fn keep_words(turn: &mut Turn, words: &str, kept: &mut Kept) -> Result<TextId, Fault> {
    turn.inputs.keep(words).inspect(|text| kept.texts.push(*text))
}

fn keep_contradiction(turn: &mut Turn, mut sides: Vec<Belief>, kept: &mut Kept) -> Result<(), Fault> {
    sides.retain(|side| side.is_open() && side.status != Status::Contested);
    sides.sort_by_key(|side| side.id);
    let [one, other] = &mut sides[..] else { return Ok(()) };
    (one.rival, other.rival) = (Some(other.id), Some(one.id));
    believing::contest(turn, one, other)?;
    kept.contradictions += 1;
    kept.agenda_items.extend(agenda::raise(turn, Doubt::Contradiction(one.id, other.id), Line::between(one, other))?);
    Ok(())
}

fn keep_hypothesis(
    turn: &mut Turn,
    found: &Finding<Hypothesis>,
    suspect: BeliefId,
    kept: &mut Kept,
) -> Result<(), Fault> {
    // No statement's topic has a line break.
    let (topic, source) = (turn.inputs.keep(&format!("suspect\n{suspect}"))?, turn.inputs.keep("expansion")?);
    let held = turn.find::<Belief>(RecordQuery::Topic(topic))?.pop();
    if held.as_ref().is_some_and(|held| held.is_owners) {
        return Ok(());
    }
    let (text, confidence) = (keep_words(turn, &found.text, kept)?, found.scores.confidence.clamp(0.2, 0.6));
    // The new weight takes the old one's place: thinking it again is no further evidence.
    let weight = rounded(libm::log(confidence / (1.0 - confidence)));
    let evidence = vec![Evidence { source, weight, times: 1, at: turn.now, said: text }];
    let belief = match held {
        Some(held) => {
            let belief = Belief { evidence, ..held };
            let belief = Belief { status: belief.earned_status(), ..belief };
            believing::update(turn, &belief).map(|()| belief)?
        }
        None => {
            let when = turn.moment()?;
            believing::form(
                turn,
                Belief { is_questioned: true, ..Belief::new(Kind::Hypothesis, text, topic, when, evidence) },
            )?
        }
    };
    kept.hypotheses.push((belief.id, found.beliefs()));
    kept.agenda_items.extend(agenda::raise(
        turn,
        Doubt::Seed(belief.id),
        Line::new("{} Is that the cause?", [belief.text]),
    )?);
    Ok(())
}

fn keep_leap(
    turn: &mut Turn,
    leap: &Finding<IdeaScores>,
    is_a_memory: bool,
    settings: &Settings,
    kept: &mut Kept,
) -> Result<(), Fault> {
    if is_a_memory {
        let text = keep_words(turn, &leap.text, kept)?;
        turn.note(None, Line::new("Thought of an analogy: {}", [text]))?;
        kept.memories += 1;
    }
    if settings.draft_notes {
        let content = keep_words(turn, &format!("Draft: {}", leap.text), kept)?;
        acting::request_action(
            turn,
            &Deed { kind: DeedKind::Note, server: String::new(), tool: String::new(), content },
            Some(content),
        )?;
    }
    Ok(())
}

pub(super) fn keep_findings(turn: &mut Turn, found: &Findings) -> Result<Kept, Fault> {
    let (settings, mut kept) = (turn.rules()?.expansion, Kept::default());
    for contradiction in found.contradictions.iter().filter(|own| settings.keeps_contradiction(own.scores)) {
        let sides = cited(turn, contradiction)?.unwrap_or_default();
        keep_contradiction(turn, sides, &mut kept)?;
    }
    for hypothesis in found.hypotheses.iter().filter(|own| settings.keeps_hypothesis(own.scores)) {
        if let Some(suspect) = cited(turn, hypothesis)?.unwrap_or_default().first() {
            keep_hypothesis(turn, hypothesis, suspect.id, &mut kept)?;
        }
    }
    for tension in &found.self_model_tensions {
        kept.agenda_items.extend(agenda::raise(
            turn,
            Doubt::Tension(tension.scores),
            Line::plain(tension.text.as_str()),
        )?);
    }
    for question in found.questions.iter().filter(|own| settings.keeps_question(own.scores)) {
        if cited(turn, question)?.is_some() {
            let text = keep_words(turn, &question.text, &mut kept)?;
            let raised = agenda::raise(turn, Doubt::Open(text), Line::new("{}", [text]))?;
            kept.questions += usize::from(raised.is_some());
            kept.agenda_items.extend(raised);
        }
    }
    for analogy in found.analogies.iter().filter(|own| settings.keeps_analogy(own.scores)) {
        keep_leap(turn, analogy, analogy.scores.durable, &settings, &mut kept)?;
    }
    for bisociation in found.bisociations.iter().filter(|own| settings.keeps_bisociation(own.scores)) {
        keep_leap(turn, bisociation, false, &settings, &mut kept)?;
    }
    Ok(kept)
}
