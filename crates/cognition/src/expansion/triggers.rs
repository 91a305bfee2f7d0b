//! What a request asks for, as far as its words tell. The words are English.

use super::phrases::Phrased;
use serde::{Deserialize, Serialize};

/// A longer request is material to work on.
const BYTES_MAX: usize = 1_000;
/// From this many words, a "how" or a "should" comes with circumstances of its own.
const CIRCUMSTANTIAL_WORDS: usize = 11;
const STORY_WORDS: usize = 12;
/// A bare "why" of up to this many words asks for common knowledge.
const COMMON_WHY_WORDS: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    Diagnosis,
    Architecture,
    Design,
    Strategy,
    Meaning,
    Direction,
    Research,
    Creative,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Depth {
    /// It looks something up, or has something done.
    Simple,
    /// Talk, a sum, common knowledge, or material to work on.
    Direct,
    #[default]
    Open,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Cues {
    pub aim: Option<Aim>,
    pub depth: Depth,
    pub is_ambiguous: bool,
    pub is_urgent: bool,
    pub is_about_the_mind: bool,
}

const COURTESIES: &[&str] =
    &["please/hey/hi/ok/okay/so/and/now/just/,", "can/could/would/will you", "i want/need you to", "let us"];
const ORDERS: &[&str] = &[
    "turn/switch/set/play/add/remind/open/close/send/book/call/cancel/order/pay/transfer/text/email/schedule/reserve",
    "translate/convert/spell/define/sort/list/name/summari*/remember/delete/remove/start/stop/pause/resume/skip/keep",
    "how _ _ say/spell/pronounce",
    "calculate/count/lock/unlock/dim/flip/roll/change/update/check/show/read/report/freeze/block/place/rewrite/classify",
];
const LOOKUPS: &[&str] = &[
    "what/who/whom/whose/when/where/which/is/are/am/was/were/do/does/did/has/have/can/could/will/would/should/may/how",
    "tell/give/find/get/look/let",
];
/// Only the service that holds an account knows its state.
const ACCOUNT_STATES: [&[&str]; 2] = [
    &["account/accounts/card/bank/visa/mastercard/amex/transaction/credit/checking/savings/funds/money/payment"],
    &[
        "declin*/frozen/freeze/froze/block*/lock*/hold/denied/reject*/access/into/use/work/working/through/accept*/score/rating/down/stop*",
    ],
];
const OPEN: &[&str] = &[
    "^ tell me about/more",
    "^ explain/describe/review/assess/discuss/analy*/consider/think",
    "what do you think/make",
    "what should/can i/we do",
    "what is the situation/story",
    "how is/are _ doing/going/looking",
    "anything i/we should",
];
const VAGUE: &[&str] = &[
    "something is/seems/feels _ off/wrong/odd/weird/strange",
    "not sure what/where/which i/we/to",
    "do not know what/where to do/start/begin/think",
    "i are confused/lost/stuck/unsure",
    "i am confused/lost/stuck/unsure",
];
const URGENT: &[&str] = &["urgent*/emergency/asap/critical/crisis/dangerous"];
const ABOUT_THE_MIND: &[&str] = &[
    "your predictions/mistakes/errors/weaknesses/track/judgement/judgment/confidence/memory/blind",
    "how reliable/accurate/confident/well are/do you",
    "you keep/always _ wrong/failing/mistakes",
];

const WHY: &[&str] =
    &["why * *", "how come", "know/see/understand/tell/idea/sure/explain/out/wonder* why", ", why", "* ^ why"];
const DIAGNOSIS: &[&str] = &[
    "troubleshoot*/diagnose/culprit",
    "^ debug/investigate",
    "help me/us debug/investigate",
    "the/a/likely/possible/root cause/causes/source of/for",
    "the root/likely/real/underlying/probable/possible cause/reason/reasons/explanation",
    "what is that/this about",
    "what/any _ reason/explanation _ my/our/the/this",
    "what _ causing/caused/explain/explains/killing/killed/ruining/eating/draining/driving/broke/triggering",
    "what could/might/would/can cause",
    "what could/might/would/can make _ _ *ing/so/go/stop/drop",
    "what could/might _ be *ing/wrong/behind/responsible/the",
    "what is/are making/behind/breaking/slowing/stopping",
    "what keeps/gives",
    "what is/was wrong/up with my/our/the/this/these",
    "what is/went/has going/gone wrong",
    "what went wrong",
    "what am/are/did i/we doing/do wrong",
    "what am/are i/we missing",
    "figure/work/find out what _ is/are/keeps/went/*ing/*ed",
    "track/pin/narrow/hunt down",
    "the bottom of",
    "no matter what/how",
    "for no _ reason",
    "ever since",
    "can not reproduce/explain",
    "where should/do/would i/we/you _ look/looking",
];
/// These ask for a diagnosis only after a description.
const PUZZLED: &[&str] = &[
    "what is/was _ wrong/happening/matter/problem",
    "what is going on",
    "is the matter",
    "^ explain",
    "what could/might it/this/that be",
    "what happened/changed",
    "any idea/ideas/clue/clues/thoughts/theories",
    "what should/do i/we check/test",
    "where is/does/could _ coming/going/come/go",
];
pub(super) const TROUBLE: &[&str] = &[
    "keep/keeps/kept/stopped/started _ *ing",
    "my/our/the/it/they _ _ will not",
    "will/does/do/is/are/would not _ start*/work*/turn*/charg*/connect*/drain*/heat*/cool*/load*/boot*/ris*/stay*/hold*",
    "drop*/crash*/freez*/leak*/fail*/flicker*/trip/trips/tripping/stall*/overheat*/wilt*/droop*/dead/dying/dies/died/jam*/hangs/rattl*",
    "slow/slower/sluggish/noise/noises/smell*/stink*/error/errors/spike*/broken/stuck/mould/mold/damp/flaky/lag*/squeak*",
    "halved/doubled/tripled/plummet*/tanked/fell/fallen/dipped/jumped/soared/shot/slipping/crack*/peel*/buzz*/grind*/shak*/wobbl*/sour",
    "cuts/cut/goes/shuts/times/timing/runs/running off/out/down/dead",
    "turn*/going/gone/comes/come _ yellow*/brown/black/green/flat/dense/soggy/cloudy/blank/cold",
];
/// What makes a trouble a puzzle.
const PATTERN: &[&str] = &[
    "keep/keeps/kept/every/whenever/always/again/constantly/randomly/random/intermittent*/sometimes/suddenly/since/lately",
    "but/though/although/despite/yet/even/only/after/when/still/anymore/started/stopped/never/overnight",
];
const RECURRENCE: &[&str] =
    &["every/whenever/always/again/constantly/randomly/sometimes/suddenly/since/lately/only/never/nothing/used"];
const CONTRAST: &[&str] = &["but/though/although/despite/yet/even/whereas"];
const ODDITY: &[&str] = &[
    "weird/strange/odd/mysterious*/unexplained/baffl*/puzzl*/intermittent*/suddenly/randomly/constantly/whenever",
    "every/each time",
    "used to",
    "something is/keeps/has _ *ing",
    "nobody/no-one knows/can",
    "and then just",
    "fine/well/works/pass/passes _ _ but",
    "will/does/do/is/are not _ _ anymore/properly/though/even/but",
];
const WANTS: &[&str] =
    &["i need/want/cues/have to", "i need/want/would", "can/could/would you", "please/tell/find/give"];
const PERSONAL: &[&str] = &["my/our/i/we/me/us/this/these/so/today/yesterday/now/not"];

const ARCHITECTURE: &[&str] = &["architect", "an/what/which/right/best/good _ architecture/schema", "data model"];
const DESIGN: &[&str] = &[
    "^ design/redesign/devise/propose/outline/sketch/spec/rework/restructure/reorgani*/rethink/engineer/structure/revamp",
    "me/us/to/you/i/we design/redesign/devise/sketch/structure/restructure/reorgani*/rethink",
    "lay/map/spec/sketch out",
    "suggest/recommend/describe how/ways",
    "to/i/we/you arrange/organi*/lay/model/split/wire a/an/the/our/my _ _ for/so/into/across/without",
    "come/think up with/a/an",
    "what would/should/might _ _ look like",
    "a/some better/good/fair/simple/smarter/reliable way to/for/of",
    "a way for/to _ _ without/that/so",
];
const MAKING: &[&str] = &[
    "create/build/building/make/develop/draft/draw/need/want/suggest/plan/give/write/organi*/recommend/looking/like/help",
    "set/put/work up/together/out",
];
const WORKS: &[&str] = &[
    "a/an/our/some _ _ system/layout/process/workflow/program*/framework/structure/scheme/policy/curriculum/pipeline/setup",
    "a/an/our/some _ _ rota/rotation/mechanism/interface/api/routine/blueprint/design/prototype/flow/syllabus/convention",
];
const STRATEGY: &[&str] = &[
    "a/what/our/my/best/which/good/right/some _ strategy/strategies/approach/roadmap/tactics/playbook for/to/would/should/is/do/that/works",
    "pros and cons",
    "trade-off*/tradeoff*/prioriti*/torn/weigh/weighing/dilemma",
    "is/would it _ worth/wise/smarter/wiser",
    "is/would it _ better _ _ or",
    "make/makes _ sense to/for",
    "best/smart*/next/right move/play/bet",
    "game plan",
    "long game",
    "decide/deciding/choose/choosing whether/between/if",
    "help me/us plan/decide/choose/think/strategi*",
    "our/my _ options",
    "should we",
    "^ should/do i _ _ _ or",
    ", should i _ _ _ or",
    "we should",
    "how should/might i/we/you/a/an/it/the/our/my/they",
    "how would you/we/a/an",
    "how can/do/could we",
    "help me/us _ _ _ strategy/approach/plan/roadmap",
    "i/we _ advice/thoughts on/about",
    "any advice/suggestions/tips",
    "what is/should my/our _ strategy/approach/priorit*",
    "think through",
    "whether to/we",
    "should a/an",
    "or _ _ given",
    "what can/do we do",
    "best/smartest/right approach/strategy/structure/setup/layout/order/path",
    "not/never decide",
    "makes more sense",
    "do you recommend/suggest/advise",
    "a/an _ plan to/that",
    "me/need/want/make/create/draft/draw/together/up a/an _ plan for",
    "^ plan/map/evaluate/advise",
    "what would you do/advise/change/focus",
];
/// These ask for a strategy only with circumstances.
const COUNSEL: &[&str] = &[
    "best/smartest/right way to",
    "how can/could i",
    "^ how to",
    "we want/need/have/are/would _ a/an/to/trying/thinking/considering",
    "i am/are _ considering/thinking/trying/debating",
    "how do i _ _ _ without/while/despite/if/given",
    "how would i",
    "what should i/we do/focus/try",
    "i/we want/need/have to _ _ _ without/while/within/before",
    "i/we want/need to build/launch/expand/start",
    "i/we want/need to make a/an _ _ _ for/with/that",
];
const NEXT_STEP: &[&str] = &[
    "^ how do/can/to",
    "^ what should/would/can/do/now",
    "^ which/should/ideas/thoughts/suggestions/advice/help/suggest/recommend",
];
const AMBITIONS: &[&str] = &[
    "i/we/to cut/grow/double/halve/reduce/scale/persuade/convince/compete/retain/attract/negotiate/motivate/win/expand",
];
const MEANING: &[&str] = &["what does/would _ mean for/that/when", "the significance/implications of", "make sense of"];
const DIRECTION: &[&str] = &[
    "^ what now/next",
    "go from here",
    "which/what direction",
    "do with my life/career",
    "where do/should i/we start/begin",
];
const RESEARCH: &[&str] =
    &["^ research/survey", "what is the evidence", "what does the _ research/evidence/literature"];
const CREATIVE: &[&str] = &["brainstorm*", "^ invent/imagine", "concept/plot/premise/storyline for"];

fn is_a_diagnosis(text: &Phrased, recalls_something: bool) -> bool {
    let (has_trouble, is_described) =
        (text.has(TROUBLE), text.sentences() > 1 || text.length() >= CIRCUMSTANTIAL_WORDS);
    let is_particular = has_trouble || recalls_something || text.has(PERSONAL) || text.length() > COMMON_WHY_WORDS;
    let tells = text.length() > 6 && ![LOOKUPS, ORDERS, WANTS].iter().any(|openers| text.opens_with(openers));
    let is_a_riddle = text.has(ODDITY) || is_described && text.has(RECURRENCE) && text.has(CONTRAST);
    text.has(DIAGNOSIS)
        || tells && (has_trouble && !text.has(WANTS) || is_a_riddle)
        || text.has(WHY) && is_particular
        || text.has(PUZZLED) && (has_trouble || is_described || recalls_something)
        || has_trouble && text.has(PATTERN) && text.length() > 5 && !text.opens_with(LOOKUPS)
}

fn aim(text: &Phrased, recalls_something: bool) -> Option<Aim> {
    let is_circumstantial = text.length() >= CIRCUMSTANTIAL_WORDS;
    let asks_after_a_story =
        text.sentences() > 1 && text.length() >= STORY_WORDS && text.has(&["i/we/my/our"]) && text.has(NEXT_STEP);
    let is_a_plea =
        || asks_after_a_story || text.has(COUNSEL) && is_circumstantial || text.has(AMBITIONS) && text.length() > 7;
    let tests: [(Aim, &dyn Fn() -> bool); 8] = [
        (Aim::Architecture, &|| text.has(ARCHITECTURE)),
        (Aim::Design, &|| text.has(DESIGN) || text.has(WORKS) && text.has(MAKING)),
        (Aim::Diagnosis, &|| is_a_diagnosis(text, recalls_something)),
        (Aim::Strategy, &|| text.has(STRATEGY) && text.length() > 5 || is_a_plea()),
        (Aim::Meaning, &|| text.has(MEANING)),
        (Aim::Direction, &|| text.has(DIRECTION)),
        (Aim::Research, &|| text.has(RESEARCH)),
        (Aim::Creative, &|| text.has(CREATIVE)),
    ];
    tests.into_iter().find(|(_, is_it)| is_it()).map(|(aim, _)| aim)
}

impl Cues {
    pub fn read(request: &str, recalls_something: bool) -> Self {
        let only = |depth| Self { depth, ..Self::default() };
        if request.len() > BYTES_MAX {
            return only(Depth::Direct);
        }
        let text = Phrased::new(request).without_openers(COURTESIES);
        let asks_a_sum =
            text.has(&["how many/much/long/far/old", "calculate/compute", "what _ _ total/percentage/average"]);
        let has_numbers = request.contains(|c: char| c.is_ascii_digit());
        let is_impersonal =
            || text.sentences() > 2 && !text.has(&["i/we/my/our/why"]) && request.trim_end().ends_with('?');
        if has_numbers && text.sentences() > 1 && (asks_a_sum && !text.has(&["^ why/should"]) || is_impersonal()) {
            return only(Depth::Direct);
        }
        let is_of_an_account = || !recalls_something && ACCOUNT_STATES.iter().all(|words| text.has(words));
        if text.sentences() == 1
            && (text.opens_with(ORDERS) && !text.has(WORKS) && !text.has(WHY) || is_of_an_account())
        {
            return only(Depth::Simple);
        }
        let (aim, is_ambiguous, is_about_the_mind) =
            (aim(&text, recalls_something), text.has(VAGUE), text.has(ABOUT_THE_MIND));
        let depth = if aim.is_some() || is_ambiguous || is_about_the_mind || text.has(OPEN) {
            Depth::Open
        } else if text.opens_with(LOOKUPS) || text.opens_with(ORDERS) {
            Depth::Simple
        } else {
            Depth::Direct
        };
        Self { aim, depth, is_ambiguous, is_urgent: text.has(URGENT), is_about_the_mind }
    }
}
