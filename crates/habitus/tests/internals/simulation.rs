//! A seeded simulator. It drives the real services and store through random lives, with bad model replies, hung and
//! panicking processes, restarts and clock jumps, and then replays each.

use crate::sabotage::{SABOTEUR, sabotaged};
use anyhow::Result;
use fastrand::Rng;
use habitus::internals::{
    Asking, Clock, Completion, Config, Consent, DEFAULT, Next, Prompting, SensorReport, Services, Setup, Telling,
    Unwanted, is_a_refusal, moment, replay,
};
use habitus_cognition::expansion::{self, Findings, Thinking};
use habitus_cognition::records::{Action, RecordQuery};
use habitus_cognition::sensors::{Entity, EntityState};
use habitus_core::cycle::{
    ActionMove, Control, Effect, Event, Feature, GoalChange, MindMode, QuestionResponse, Verdict,
};
use habitus_method::conversation::Conversation;
use habitus_method::{ActionId, BeliefId, GoalId, QuestionId, RequestId};
use habitus_store::Durability;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const SEEDS: u64 = 1_000;
const MOVES: usize = 40;
const MINUTE: i64 = 60_000;
const REACTIONS: &str = "[[reactions]]\nwhen = 'alarm'\naction = 'note'\n[[reactions]]\nwhen = 'door open'\naction = 'tool'\nserver = 'home'\ntool = 'close'";
const SIGHTS: [&str; 10] = [
    "The door is open",
    "The door is closed",
    "The hall is cold",
    "The hall is warm",
    "Freezer alarm",
    "Hall temperature 19",
    "Hall temperature 4",
    "The doorbell rang",
    "The fence is 50% done",
    "The fence is fixed",
];
const SAYINGS: [&str; 8] = [
    "The ladder is in the shed.",
    "I moved the ladder to the attic yesterday.",
    "Where is the ladder?",
    "What was changed today?",
    "Remember: the freezer is called Quillwort",
    "Is the door open?",
    "I play chess.",
    "Name a colour.",
];
const REPLIES: [&str; 5] =
    ["In the attic.", "", "{\"name\": \"close\", \"arguments\": ", "\0\u{202e}{}{}", "Quillwort"];

fn open(path: &Path, setup: &Setup) -> Result<Services> {
    let mut services = Services::open(path, setup)?;
    services.pool.get_mut().intercept = Some(sabotaged);
    Ok(services)
}

struct SimulatedLife {
    rng: Rng,
    setup: Setup,
    services: Services,
    /// Requests that wait for a job.
    waiting: Vec<Next>,
    asked: Vec<RequestId>,
    /// For each action, its starts less its approvals.
    runs: BTreeMap<ActionId, i32>,
    may_forget: bool,
}

impl SimulatedLife {
    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())]
    }

    fn submit(&mut self, event: Event) -> Result<Vec<Effect>> {
        self.services.engine().submit(Durability::Logged, |_| Ok(Some(event)))
    }

    fn follow(&mut self, next: Next) {
        match next {
            Next::Done(answer) => self.asked.extend(answer.id),
            Next::Pass(_) => {}
            job => self.waiting.push(job),
        }
    }

    /// Its findings may cite beliefs that are closed, or that never were.
    fn random_report(&mut self) -> expansion::Report {
        let cites = serde_json::json!([{"belief": self.rng.i64(1..4)}, {"belief": self.rng.i64(4..8)}]);
        let mut found = serde_json::json!(Findings::default());
        for name in ["contradictions", "hypotheses", "questions"] {
            found[name] = serde_json::json!([{
                "text": "Is it the door?", "cites": cites, "severity": 1, "novelty": 1, "confidence": self.rng.f64(),
                "durable": true, "duplicate": self.rng.bool(),
            }]);
        }
        found["recommended_output_mode"] = self.pick(&["direct", "guided", "findings"]).into();
        expansion::Report {
            result: (self.rng.u8(..4) > 0).then(|| serde_json::from_value(found).unwrap()),
            ..Default::default()
        }
    }

    fn finish_a_job(&mut self) -> Result<()> {
        let Some(at) = self.rng.choice(0..self.waiting.len()) else { return Ok(()) };
        let next = match self.waiting.swap_remove(at) {
            Next::Embed { request, inputs, .. } => {
                let vectors =
                    inputs.iter().map(|input| (0..384).map(|at| f32::from(at == input.0 % 3)).collect()).collect();
                self.services.exchange().embedded(
                    request,
                    &inputs,
                    if self.rng.u8(..8) == 0 { Err(anyhow::anyhow!("no embedder")) } else { Ok(vectors) },
                )
            }
            Next::Call { request, prompt } => {
                let said = Completion {
                    text: self.pick(&REPLIES).to_owned(),
                    is_whole: self.rng.bool(),
                    spent: Default::default(),
                };
                self.services.exchange().replied(
                    request,
                    prompt.purpose(),
                    &if self.rng.bool() { Err("the model timed out".to_owned()) } else { Ok(said) },
                )
            }
            Next::Prepare { request, inputs, .. } => self.services.exchange().embedding(request, inputs),
            Next::Expand(_, brief) => {
                let run = self.random_report();
                self.services.expander().expanded(&brief, run.into())
            }
            done => Ok(done),
        };
        match next {
            Ok(next) => self.follow(next),
            Err(error) if ["timed out", "was dropped"].iter().any(|known| error.to_string().contains(known)) => {}
            // A request that is under way may lose its text to a forgetting.
            Err(error) if self.may_forget && error.to_string().contains("erased") => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn move_an_action(&mut self) -> Result<()> {
        let Some(Action { id: action, deed, .. }) =
            self.rng.choice(self.services.store.records().find_all::<Action>(RecordQuery::Open)?)
        else {
            return Ok(());
        };
        let steps = [
            ActionMove::Approve,
            ActionMove::Start,
            ActionMove::Start,
            ActionMove::Deny,
            ActionMove::Finish(deed.content),
            ActionMove::Fail(deed.content),
        ];
        let step = self.pick(&steps);
        let has_started =
            self.submit(Event::ActionMoved { action, step })?.iter().any(|effect| matches!(effect, Effect::Perform(_)));
        // Policy lets a note run once unasked, and a tool never.
        let runs = self.runs.entry(action).or_insert(i32::from(!deed.tool.is_empty()));
        *runs += i32::from(has_started) - i32::from(step == ActionMove::Approve);
        assert!(*runs <= 1, "action {action} ran without leave");
        Ok(())
    }

    fn observe(&mut self) -> Result<()> {
        let (when, flaps) = (moment(self.services.clock.now()), self.rng.u8(..8) == 0);
        let mut report = |at: usize| SensorReport {
            text: if flaps { SIGHTS[at % 2] } else { self.pick(&SIGHTS) }.to_owned(),
            source: self.pick(&["sensor", "sensor", "camera", "rumour"]).to_owned(),
            when,
            is_urgent: false,
            is_pinned: self.rng.u8(..20) == 0,
            state: (self.rng.u8(..4) == 0).then(|| {
                let entity = Entity {
                    id: "sensor.hall".into(),
                    class: self.pick(&["door", "battery"]).into(),
                    ..Entity::default()
                };
                EntityState::new(entity, self.pick(&["on", "off", "3", "80", "unavailable"]))
            }),
        };
        let reports: Vec<SensorReport> = (0..if flaps { 11 } else { 2 }).map(&mut report).collect();
        self.services.life().observe(&reports)?;
        self.services.life().think(Prompting::Command)
    }

    /// Random reports never beat chance, so some lives begin with a link that does.
    fn learn_a_link(&mut self) -> Result<()> {
        for (minutes, text) in [(1_700, SIGHTS[7]), (5, SIGHTS[4])].repeat(7) {
            self.services.clock = Clock(Some(self.services.clock.now() + minutes * MINUTE));
            self.setup.clock = self.services.clock;
            let (text, source, when) = (text.to_owned(), "sensor".to_owned(), moment(self.services.clock.now()));
            let report = SensorReport { text, source, when, is_urgent: false, is_pinned: false, state: None };
            self.services.life().observe(&[report])?;
            self.services.life().think(Prompting::Command)?;
        }
        Ok(())
    }

    fn steer(&mut self) -> Result<()> {
        let (id, text) = (self.rng.i64(1..4), self.services.store.texts().keep("Fix the fence")?);
        let answer = self.pick(&["1", "yes", "no", "neither", "both", "what?"]);
        let (answer, deadline) =
            (self.services.store.texts().keep(answer)?, Some(moment(self.services.clock.now() + 2_000 * MINUTE)));
        let controls = [
            Control::Pause,
            Control::Resume,
            Control::Resume,
            Control::Cycle,
            Control::ResetWorkspace,
            Control::ResetMotivation,
            Control::Focus(text),
            Control::Weight(Feature::Urgency, self.rng.f64() * 10.0),
        ];
        let event = match self.rng.u8(..8) {
            0 => Event::GoalSet { text, priority: self.rng.f64(), deadline },
            1 => Event::GoalChanged {
                goal: GoalId(1),
                change: self.pick(&[GoalChange::Progress(30), GoalChange::Blocker(Some(answer)), GoalChange::Drop]),
            },
            2 | 3 => Event::Responded {
                question: QuestionId(id),
                response: self.pick(&[
                    QuestionResponse::Answer(answer),
                    QuestionResponse::Answer(answer),
                    QuestionResponse::Dismiss,
                    QuestionResponse::Pursue,
                ]),
            },
            4 => Event::BeliefJudged { belief: BeliefId(id), is_true: self.rng.bool() },
            5 => Event::Job {
                mode: self.pick(&[MindMode::Dreaming, MindMode::Reflecting, MindMode::Consolidating]),
                has_ended: self.rng.bool(),
            },
            _ => Event::Operated(self.pick(&controls)),
        };
        self.submit(event).map(drop)
    }

    fn live_a_moment(&mut self) -> Result<()> {
        let step = self.pick(&[0, 0, 1, 1, 5, 5, 20, 20, 90, 90, 3_000, 5_000, -120, -600_000]);
        self.setup.clock = Clock(Some(self.services.clock.now() + step * MINUTE));
        self.services.clock = self.setup.clock;
        match self.rng.u8(..25) {
            0..4 => {
                let asking = Asking::new(Conversation::single(None, self.pick(&SAYINGS)), Some("model"));
                let thinking = self.pick(&[Thinking::Off, Thinking::Auto, Thinking::Forced]);
                let next = self.services.exchange().begin(&Asking { is_heard: true, thinking, ..asking })?;
                self.follow(next);
            }
            4..8 => (0..2).try_for_each(|_| self.finish_a_job())?,
            8..14 => self.observe()?,
            14..18 => self.steer()?,
            18..21 => self.move_an_action()?,
            21 => {
                let (text, source) = (self.pick(&SAYINGS).to_owned(), self.rng.bool().then(|| "Anna".to_owned()));
                self.services.memory().remember(&[Telling {
                    text,
                    when: moment(self.services.clock.now()),
                    source,
                    file: None,
                    replaces: None,
                }])?;
            }
            22 => {
                let verdict = self.pick(&[Verdict::Right, Verdict::Wrong(None)]);
                self.rng
                    .choice(self.asked.clone())
                    .map(|request| self.submit(Event::Judged { request, verdict }))
                    .transpose()?;
            }
            23 if self.may_forget => {
                let request = self.rng.choice(self.asked.clone()).filter(|_| self.rng.bool());
                let unwanted = request.map_or(Unwanted::Fact(self.rng.i64(1..6)), Unwanted::Request);
                let consent = Consent { has_seen_a_preview: true, ..Consent::default() };
                self.services.eraser().forget(&unwanted, consent, false)?;
            }
            23 => self.services.life().think(Prompting::Timer)?,
            // A restart: the jobs that were under way never report.
            _ => (self.services, self.waiting) = (open(&self.services.path, &self.setup)?, Vec::new()),
        }
        Ok(())
    }
}

/// Returns the names of the steps that the life had.
fn simulate(seed: u64, setup: &Setup) -> Result<BTreeSet<String>> {
    let path = format!("file:life-{seed}?mode=memory&cache=shared");
    let (db, services) = (rusqlite::Connection::open(&path)?, open(path.as_ref(), setup)?);
    SABOTEUR.set(Some(Rng::with_seed(!seed)));
    let (rng, may_forget) = (Rng::with_seed(seed), seed.is_multiple_of(10));
    let mut life = SimulatedLife {
        rng,
        setup: setup.clone(),
        services,
        waiting: Vec::new(),
        asked: Vec::new(),
        runs: BTreeMap::new(),
        may_forget,
    };
    if seed.is_multiple_of(25) {
        life.learn_a_link()?;
    }
    for _ in 0..MOVES {
        life.live_a_moment().or_else(|error| if is_a_refusal(&error) { Ok(()) } else { Err(error) })?;
    }
    let (replayed, cycles) = (replay(life.services.engine())?, life.services.store.log().cycle_count()? as u64);
    assert_eq!(
        (replayed.checked + replayed.redacted, replayed.redacted > 0 && !may_forget),
        (cycles, false),
        "seed {seed}"
    );
    assert!(life.services.store.log().state()?.attention.workspace.len() <= 7);
    let names = "SELECT DISTINCT (value ->> 'step') || coalesce(' ' || coalesce(value ->> 'lapse', value ->> 'to'), '') FROM cycles, json_each(steps)";
    let names = db.prepare(names)?.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
    if !may_forget {
        let altered = life.rng.u64(1..=cycles);
        let change = life.pick(&[
            "at = at + 1",
            "inputs = json_insert(inputs, '$[#]', 1)",
            "steps = json_remove(steps, '$[0]')",
        ]);
        db.execute(&format!("UPDATE cycles SET {change} WHERE number = {altered}"), [])?;
        let failure = replay(life.services.engine()).err().map(|error| error.to_string());
        assert_eq!(failure, Some(format!("cycle {altered} did not come out the same")), "seed {seed}");
    }
    Ok(names)
}

#[test]
fn a_thousand_troubled_lives_replay_exactly_and_fail_once_altered() {
    let mut config: Config = toml::from_str(&format!("{DEFAULT}\n{REACTIONS}\n[trust]\nrumour = 0.1")).unwrap();
    config.attention.process_timeout_millis = 20;
    let setup = crate::setup(config);
    let lives = |first: u64| {
        (first..SEEDS)
            .step_by(4)
            .flat_map(|seed| simulate(seed, &setup).unwrap_or_else(|error| panic!("seed {seed}: {error:#}")))
            .collect::<BTreeSet<_>>()
    };
    let seen: BTreeSet<String> = std::thread::scope(|scope| {
        let threads = [0, 1, 2, 3].map(|first| scope.spawn(move || lives(first)));
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });
    let expected = "process_failed timeout, process_failed panic, model_failed, thought_suppressed, metacognition, contradiction, \
        prediction_made, prediction_scored, belief_superseded, facts_recalled, goal_changed, question_raised, question_closed, \
        action_changed, cognitive_expansion, notification, operator_action, mode_changed awake, mode_changed focused, mode_changed idle, \
        mode_changed reflecting, mode_changed consolidating, mode_changed dreaming, mode_changed paused";
    assert_eq!(expected.split(", ").filter(|name| !seen.contains(*name)).collect::<Vec<_>>(), [""; 0]);
}
