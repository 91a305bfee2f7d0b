//! Trains a registered learner, and asks its methods.

use habitus_method::conversation::{Conversation, Role};
use habitus_method::tools::Call;
use habitus_method::{
    Example, ExampleId, Method, Output, Prediction, Query, Request, RoundId, Runtime, Steering, Terms, ToolReply,
    TrainingSet, Value, Workbench,
};
use std::sync::Arc;

pub const MAX_ERROR: f64 = 0.05;

/// Code "runs" by giving what the test says that it returns.
pub struct Bare(pub Option<Value>);

impl Workbench for Bare {
    fn run(&mut self, _: &str, _: &[Value]) -> Result<Value, String> {
        Err("there is no sandbox".to_owned())
    }

    fn recall(&mut self, _: &str) -> Option<String> {
        None
    }

    fn remember(&mut self, _: &str, _: &str) {}
}

impl Runtime for Bare {
    fn run(&mut self, _: &str, _: &[Value]) -> Result<Value, String> {
        self.0.clone().ok_or_else(|| "there is no sandbox".to_owned())
    }

    fn vector(&mut self, _: &str) -> Option<Vec<f32>> {
        None
    }
}

pub fn terms() -> Terms {
    Steering::default().terms(MAX_ERROR, false)
}

pub fn taught(rows: impl IntoIterator<Item = (Conversation, String)>) -> TrainingSet {
    let example = |(id, (request, output)): (i64, (Conversation, String))| Example {
        scene: Request::from(request.clone()).scene,
        ..Example::new(ExampleId(id), &request.input(), &output)
    };
    TrainingSet { examples: (1..).zip(rows).map(example).collect(), max_error: MAX_ERROR, ..TrainingSet::default() }
}

pub type Turns = Vec<(Role, String)>;

pub fn called(calls: &[(&str, serde_json::Value)]) -> String {
    let call = |(tool, arguments): &(&str, serde_json::Value)| Call {
        tool: (*tool).to_owned(),
        arguments: arguments.as_object().unwrap().clone(),
    };
    Output::Calls(calls.iter().map(call).collect()).to_string()
}

pub fn offering(options: &serde_json::Value, turns: &Turns) -> Conversation {
    Conversation { tools: Some(options.to_string()), ..Conversation::of(turns.clone()) }
}

/// A model's replies to requests that have these options.
pub fn followed(options: &serde_json::Value, rows: Vec<(Turns, String)>) -> TrainingSet {
    let round = |(id, (turns, reply)): (i64, (Turns, String))| ToolReply {
        id: RoundId(id),
        scene: Request::from(offering(options, &turns)).scene,
        turns: turns.into_iter().map(|(role, text)| (role, text.into())).collect(),
        reply,
        is_wrong: false,
        is_inherited: false,
    };
    TrainingSet {
        rounds: (1..).zip(rows).map(round).collect(),
        imitates: Some("model".to_owned()),
        max_error: MAX_ERROR,
        ..TrainingSet::default()
    }
}

/// The methods, as they come back from what is stored.
pub fn trained(name: &str, set: &TrainingSet) -> Vec<Arc<dyn Method>> {
    let learner = habitus_learners::ALL.iter().find(|learner| learner.name() == name).unwrap();
    let lesson = learner.train(set, &mut Bare(None));
    let stored = lesson.known.iter().map(|known| known.body.as_bytes()).chain([&lesson.fit[..]]);
    stored.filter(|bytes| !bytes.is_empty()).flat_map(|bytes| learner.load(bytes).unwrap()).collect()
}

/// What the first method that is sure says.
pub fn answer_to(methods: &[Arc<dyn Method>], query: &Query, runtime: &mut Bare) -> Option<String> {
    methods.iter().find_map(|method| match method.predict(query, runtime) {
        Prediction::Guess(guess) => guess.within(method.describe(terms()).doubt_max).ok().map(ToString::to_string),
        _ => None,
    })
}

pub fn answer(methods: &[Arc<dyn Method>], conversation: Conversation) -> Option<String> {
    let (input, request) = (conversation.input(), Request::from(conversation));
    answer_to(methods, &Query::new(&request, &input, MAX_ERROR), &mut Bare(None))
}

/// A seeded source of small numbers and made-up words.
pub struct Luck(pub u64);

impl Luck {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 += 1;
        (habitus_method::folds::mixed(self.0) % bound as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.below(all.len())]
    }

    pub fn word(&mut self) -> String {
        (0..3)
            .map(|_| [self.pick(&["b", "k", "l", "r", "v", "z"]), self.pick(&["a", "e", "i", "o", "u"])].concat())
            .collect()
    }

    pub fn name(&mut self) -> String {
        format!("{}{}", self.pick(&["B", "D", "M", "S"]), &self.word()[1..])
    }
}
