//! `goal`, `question` and `action`

use super::Session;
use super::life::{catch_up_on_life, listed, plain, time};
use super::mind_args::{ActionCommand, GoalCommand, QuestionCommand};
use super::report::show_lesson;
use crate::report::{lesson, records};
use crate::services::{Services, checked};
use anyhow::{Context, Result};
use habitus_cognition::records::{ActionState, Deed, DeedKind};
use habitus_core::cycle::{ActionMove, Event, GoalChange, QuestionResponse};
use habitus_method::{ActionId, GoalId, QuestionId};
use habitus_store::Store;
use serde_json::{Map, Value};

fn goal_line(own: &Value) -> String {
    let notes = [
        own["deadline"].as_str().map(|_| format!("due by {}", time(&own["deadline"]))),
        (own["status"] != "open").then(|| plain(&own["status"])),
        (own["status"] == "open" && own["overdue"] == true).then(|| "overdue".to_owned()),
        (own["status"] == "open" && own["stalled"] == true).then(|| "stalled".to_owned()),
        own["blocker"].as_str().map(|_| format!("blocked: {}", plain(&own["blocker"]))),
    ];
    let notes: String = notes.into_iter().flatten().map(|note| format!("; {note}")).collect();
    format!("Goal {}: {}  ({}%{notes})", plain(&own["id"]), plain(&own["text"]), own["percent"])
}

pub fn question_line(own: &Value) -> String {
    let (id, text) = (plain(&own["id"]), plain(&own["text"]));
    match own["outcome"].as_str() {
        Some(outcome) => format!("Question {id} ({outcome}): {text}"),
        None => format!("Question {id}: {text}\n  `habitus question answer {id} …` takes {}.", plain(&own["takes"])),
    }
}

pub fn action_line(own: &Value) -> String {
    let (id, state) = (plain(&own["id"]), plain(&own["state"]));
    let detail = |name: &str| {
        own[name]
            .as_str()
            .filter(|text| !text.is_empty())
            .map_or(String::new(), |_| format!("\n  {name}: {}", plain(&own[name])))
    };
    let hint = match state.as_str() {
        "waiting" => format!("\n  `habitus action approve {id}` or `habitus action deny {id}` settles it."),
        "failed" => format!("\n  `habitus action approve {id}` tries it again, and `deny` closes it."),
        "interrupted" => {
            format!("\n  It may have taken effect. `habitus action approve {id}` runs it again, and `deny` closes it.")
        }
        _ => String::new(),
    };
    format!("Action {id} ({state}): {}{}{}{hint}", plain(&own["text"]), detail("cause"), detail("result"))
}

pub fn goal(session: &Session, command: GoalCommand) -> Result<()> {
    let clock = session.services.clock;
    let deadline = |typed: Option<&str>| typed.map(|typed| clock.read_moment(typed)).transpose();
    let change = |id: i64, change: &dyn Fn(&Store) -> Result<GoalChange>| {
        session
            .services
            .engine()
            .command(|store| Ok(Event::GoalChanged { goal: GoalId(id), change: change(store)? }))
            .map(|_| id)
    };
    let id = match command {
        GoalCommand::Progress { id, percent } => change(id, &|_| Ok(GoalChange::Progress(percent)))?,
        GoalCommand::Done { id } => change(id, &|_| Ok(GoalChange::Progress(100)))?,
        GoalCommand::Drop { id } => change(id, &|_| Ok(GoalChange::Drop))?,
        GoalCommand::Reopen { id, percent } => change(id, &|_| Ok(GoalChange::Reopen(percent)))?,
        GoalCommand::Unblock { id } => change(id, &|_| Ok(GoalChange::Blocker(None)))?,
        GoalCommand::Block { id, reason } => change(id, &|store| {
            Ok(GoalChange::Blocker(Some(store.texts().keep(checked(&reason.join(" "), "a blocker")?)?)))
        })?,
        GoalCommand::Due { id, time } => {
            change(id, &|_| deadline((!time.is_empty()).then_some(&time.join(" "))).map(GoalChange::Deadline))?
        }
        GoalCommand::Add { text, by, priority } => {
            session.services.life().set_goal(&text.join(" "), by.as_deref(), priority)?
        }
        GoalCommand::List(listing) => {
            catch_up_on_life(&session.services)?;
            return session.show_all(
                &listed(&session.services, &listing, records::Goal::of)?,
                "There are no goals.",
                goal_line,
            );
        }
    };
    catch_up_on_life(&session.services)?;
    session.show_one(&records::viewed(&session.services.store, id, records::Goal::of)?, goal_line)
}

pub fn question(session: &Session, command: QuestionCommand) -> Result<()> {
    let respond = |id: i64, response| {
        session.services.engine().command(|_| Ok(Event::Responded { question: QuestionId(id), response }))
    };
    let (id, learned) = match command {
        QuestionCommand::Dismiss { id } => respond(id, QuestionResponse::Dismiss).map(|_| (id, Vec::new()))?,
        QuestionCommand::Pursue { id } => {
            let goal = respond(id, QuestionResponse::Pursue)?.context("the goal was not stored")?;
            return session.show_one(&records::viewed(&session.services.store, goal, records::Goal::of)?, goal_line);
        }
        QuestionCommand::Answer { id, answer } => {
            (id, session.services.teacher().answer_question(QuestionId(id), &answer.join(" "))?)
        }
        QuestionCommand::List(listing) => {
            catch_up_on_life(&session.services)?;
            session.services.active_learning().question_candidates()?;
            return session.show_all(
                &listed(&session.services, &listing, records::Question::of)?,
                "There are no questions.",
                question_line,
            );
        }
    };
    let fields = lesson::of_question(&session.services, QuestionId(id), &learned)?;
    session.show_one(&fields, |own| format!("Question {id} is {}.", plain(&own["outcome"])))?;
    if session.json || learned.is_empty() { Ok(()) } else { show_lesson(&session.services, &learned) }
}

fn request_action(services: &Services, kind: DeedKind, (server, tool): (String, String), content: &str) -> Result<i64> {
    let config = services.config.clone();
    let event = |store: &Store| {
        let deed = Deed { kind, server, tool, content: store.texts().keep(checked(content, "an action's content")?)? };
        config.check_deed(&deed).map(|()| Event::ActionRequested(deed))
    };
    services.engine().command(event)?.context("the action was not stored")
}

pub fn action(session: &Session, command: ActionCommand) -> Result<()> {
    let advance = |id: i64, step| {
        session.services.engine().command(|_| Ok(Event::ActionMoved { action: ActionId(id), step })).map(|_| id)
    };
    let id = match command {
        ActionCommand::Approve { id } => advance(id, ActionMove::Approve)?,
        ActionCommand::Deny { id } => advance(id, ActionMove::Deny)?,
        ActionCommand::Note { text } => {
            request_action(&session.services, DeedKind::Note, Default::default(), &text.join(" "))?
        }
        ActionCommand::Notify { text } => {
            request_action(&session.services, DeedKind::Notify, Default::default(), &text.join(" "))?
        }
        ActionCommand::Tool { server, tool, arguments } => {
            let arguments: Map<String, Value> =
                serde_json::from_str(&arguments).context("the arguments must be a JSON object")?;
            anyhow::ensure!(
                !tool.is_empty() && !tool.contains(['{', '}']) && tool.len() <= 128,
                "“{tool}” is no tool's name"
            );
            request_action(&session.services, DeedKind::Tool, (server, tool), &Value::from(arguments).to_string())?
        }
        ActionCommand::List(listing) => {
            catch_up_on_life(&session.services)?;
            let if_none =
                if listing.all { "There are no actions." } else { "No action is open. --all shows the others." };
            return session.show_all(&listed(&session.services, &listing, records::Action::of)?, if_none, action_line);
        }
    };
    catch_up_on_life(&session.services)?;
    let action = records::viewed(&session.services.store, id, records::Action::of)?;
    session.show_one(&action, action_line)?;
    anyhow::ensure!(
        !matches!(action.state, ActionState::Failed | ActionState::Interrupted),
        "action {id} did not succeed"
    );
    Ok(())
}
