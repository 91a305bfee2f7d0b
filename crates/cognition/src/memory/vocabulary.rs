//! The English words by which statements are read. A statement in another language is stored and recalled whole.

use habitus_text::word_lists;

word_lists! {
    is_stop_word: "a an the i me my mine we us our ours you your it its he him his she her they them their this that \
        these those is are am was were be been being do does did has have had of in on at to for from by with as and \
        or but so if than then there here what whats which who whom whose when where why how can could would will \
        should shall may might s t m re ve ll d please tell about into some any also just now again much many",
    is_determiner: "the my our",
    is_article: "the my our a an",
    /// Names nothing without the sentence before it, or opens a clause of its own.
    cannot_be_in_a_subject: "it he she they you this that these those there here me us him her them his its their \
        your what which who whom whose when where why how if whether because while since unless although so but \
        some any another every each all both either neither one no nothing something someone everyone everything \
        maybe perhaps please",
    is_copula: "is are am",
    is_auxiliary: "was were has have had been got do does did will",
    is_denial: "not never",
    /// Says that things were otherwise before.
    marks_a_change: "now nowadays anymore instead currently henceforth",
    is_aside: "just actually still also really finally recently already again too",
    opens_a_remark: "remember note update correction reminder fyi actually also btw oh ok okay well hi hello",
    is_hedge: "maybe perhaps might may probably possibly sometimes could would should if unless when whenever or",
    is_place_word: "in on at under underneath beneath behind by beside inside outside near above below next between \
        upstairs downstairs into onto",
    /// Follows "in" or "on", and is no place.
    is_no_place: "love charge trouble debt pain progress use stock order fashion time sale fire loan holiday leave \
        duty call strike diet medication good bad poor great need favour favor warranty repair risk least most \
        team committee board club choir band list contract",
    precedes_an_amount: "about around roughly only nearly almost exactly every at to for over under by",
    is_colour: "red orange yellow green blue purple violet pink brown black white grey gray silver gold beige teal \
        turquoise cream navy maroon",
    is_shade: "light dark bright pale deep painted",
    /// Has one value, whatever that looks like.
    is_an_attribute: "password passcode passphrase code pin combination number address email username login postcode \
        zip colour color size name title birthday anniversary deadline budget rent price cost salary weight height \
        age type model brand plate version limit job status state mode",
    /// A role that one person or firm has at a time.
    is_a_sole_role: "dentist doctor gp vet boss manager landlord landlady plumber electrician mechanic accountant \
        lawyer hairdresser barber cleaner gardener wife husband partner employer provider supplier insurer bank",
    /// A role that several may have.
    is_a_shared_role: "sister brother sibling son daughter child kid friend neighbour neighbor cousin aunt uncle \
        niece nephew grandson granddaughter grandmother grandfather grandma grandpa colleague coworker client \
        customer student teacher tenant flatmate roommate pet cat dog hobby language allergy member guest",
    is_a_parent: "mother father mum mom dad",
    is_a_people: "french german dutch greek swiss welsh thai czech american mexican korean african european catholic \
        muslim hindu buddhist protestant",
    moves_a_thing: "move put leave place park keep store hide hang stash relocate",
    sets_a_value: "change set update switch reset reschedule postpone raise lower",
    changes_an_amount: "drop fall rise climb jump sink reach read show measure report",
    gives_up: "stop quit",
    /// Its object is one of several: a new one changes no other.
    takes_several: "play like love enjoy hate dislike speak have own know read watch collect eat drink grow need \
        want teach study visit hold contain include keep",
    happens_once: "go come arrive start begin end expire renew collect",
    recurs: "open close closed run meet available free busy away",
    /// Of the conversation or a mood, and not worth keeping.
    is_passing: "want need wish wonder think guess suppose hope mean ask see understand agree thank feel say try \
        look get sorry sure confused curious wrong right correct incorrect question problem error bored tired \
        answer following text sentence word result task goal done ready back here fine good",
    /// Instructions with one of these treat the user's message as material to work on.
    names_a_task: "translate translator translation classify classifier label categorize categorise extract \
        summarize summarise rewrite rephrase paraphrase proofread correct convert json sentiment triage ticket \
        grammar transcribe repeat echo",
    opens_a_task: "write tell name list give show explain describe make create find check prove solve calculate \
        compute compare draft suggest recommend help say spell count sort add turn set fix continue complete \
        finish answer reply respond imagine suppose assume pretend let lets consider given act evaluate true false",
    is_base_verb: "live work play like love enjoy hate dislike prefer speak own know read watch collect eat drink \
        grow need want teach study visit hold contain include keep weigh cost take go come arrive start begin end \
        expire renew open close run meet leave drive ride use bank shop wear sleep wake pay earn belong move put \
        place park store hide hang stash relocate change set update switch reset reschedule postpone raise lower \
        rename paint drop fall rise climb jump sink reach show measure report stop quit turn lock unlock shut finish \
        last get buy sell sow plant attend support coach manage swim walk cook bake make give send sit stand stay \
        marry join become charge owe serve fit seat",
}

const IRREGULAR: &str = "has:have had:have left:leave kept:keep hid:hide hidden:hide hung:hang went:go goes:go \
    gone:go came:come took:take taken:take fell:fall fallen:fall rose:rise risen:rise sank:sink bought:buy sold:sell \
    paid:pay drove:drive grew:grow taught:teach held:hold met:meet ran:run made:make gave:give sent:send began:begin \
    became:become sown:sow studies:study studied:study married:marry";

/// The plain form of a known verb, and whether the word is in the past.
pub fn verb(word: &str) -> Option<(&str, bool)> {
    let irregular = IRREGULAR.split_whitespace().find_map(|pair| pair.strip_prefix(word)?.strip_prefix(':'));
    if let Some(base) = irregular.or((word == "have").then_some(word)) {
        return Some((base, !word.ends_with('s') && word != "have"));
    }
    let past = word.strip_suffix("ed").into_iter().flat_map(|stem| {
        [Some(stem), word.get(..stem.len() + 1), stem.len().checked_sub(1).and_then(|end| stem.get(..end))]
    });
    let present = [Some(word), word.strip_suffix('s'), word.strip_suffix("es")].map(|base| (base, false));
    let mut forms = present.into_iter().chain(past.map(|base| (base, true)));
    forms.find_map(|(base, is_past)| base.filter(|base| is_base_verb(base)).map(|base| (base, is_past)))
}

/// Each holds states that exclude each other, the calm one first. Words for one state are joined by `/`.
const STATES: [&str; 13] = [
    "closed/shut open/opened/ajar",
    "locked unlocked",
    "off/stopped/finished/idle on/running/started",
    "dry wet/damp",
    "full empty",
    "warm cold/chilly/freezing hot",
    "home away",
    "working/fixed/repaired/ok/okay/fine/normal broken/faulty/problem",
    "online/connected offline/disconnected/unavailable",
    "clean dirty",
    "clear/cleared detected/triggered",
    "disarmed armed",
    "single engaged married divorced widowed",
];

/// The calm state of a word's kind, and the state that the word names.
pub fn state(word: &str) -> Option<(&'static str, &'static str)> {
    let name = |words: &'static str| words.split(['/', ' ']).next().unwrap_or(words);
    STATES.iter().find_map(|kind| {
        kind.split(' ').find(|state| state.split('/').any(|own| own == word)).map(|state| (name(kind), name(state)))
    })
}

/// What a unit measures. Degrees count as no unit, since a temperature is often given bare.
pub fn dimension(unit: &str) -> Option<&'static str> {
    const UNITS: [(&str, &str); 7] = [
        ("", "° °c °f c f degree degrees celsius fahrenheit"),
        ("share", "% percent"),
        ("length", "mm cm m km metre metres meter meters mile miles yard yards foot feet ft inch inches"),
        ("mass", "mg g kg gram grams kilo kilos kilogram kilograms tonne tonnes lb lbs oz"),
        ("volume", "ml l litre litres liter liters gallon gallons"),
        ("time", "second seconds minute minutes min hour hours day days week weeks month months year years"),
        ("money", "$ € £ dollar dollars euro euros usd eur gbp"),
    ];
    UNITS.iter().find(|(_, units)| units.split(' ').any(|own| own == unit)).map(|(dimension, _)| *dimension)
}
