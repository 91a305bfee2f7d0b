//! The English and German words that commands need. In other languages a command matches word for word.

use crate::scripts::composed;
use crate::word_lists;

word_lists! {
    /// Articles and courtesies, which a command means the same without.
    is_idle: "the a my our please der die das den dem des eine einen einem einer mein meine meinen meinem meiner \
        meines unser unsere unseren unserem unserer bitte mal eigentlich denn doch",
    is_negation: "not no never none neither nor nothing without t dont doesnt didnt cant cannot wont isnt havent hasnt \
        nicht nichts nie niemals kein keine keinen keinem keiner ohne",
    /// Brings a condition, a time, an exception or a second command.
    is_connective: "if when whenever unless until till while once after before because except but instead only and \
        then or also too plus tomorrow tonight later yesterday every at ; \" wenn falls sobald bis während nach \
        nachdem bevor weil ausser aber statt nur und dann danach oder auch sowie morgen später gestern jeden",
    opens_a_question: "what whats which who why how where is are was were do does did can could would will should \
        has have wie welche welcher welches welchen wer warum wo wieviel wieviele ist sind war hat haben hast \
        kann kannst soll wird",
    /// A small word that sets the direction of a command.
    is_particle: "on off up down out by back open close closed an aus ein auf zu ab um hoch runter zurück",
    /// Makes a command one for many devices, or for the whole house.
    widens: "all every each everywhere whole entire house home alle allen aller jede jedes sämtliche überall ganze \
        ganzen haus wohnung",
    /// Stands where a name might, and is a time, an amount or someone unnamed.
    is_no_name: "everything everyone everybody something someone somebody anything anyone nobody some any both another \
        more less twice last next first previous checked rest me you him her us we this these here today now soon \
        morning afternoon evening night noon midnight week weekend month year spring summer autumn winter christmas \
        easter monday tuesday wednesday thursday friday saturday sunday january february march april may june july \
        august september october november december celsius fahrenheit upstairs downstairs outside inside items \
        alles etwas was jemand jemanden niemand noch mehr weniger zweimal letzte letzten letztes nächste nächsten \
        nächstes mir mich ihm ihr uns dies diese dieses hier heute übermorgen abend nacht woche wochenende monat \
        jahr sommer herbst frühling weihnachten montag dienstag mittwoch donnerstag freitag samstag sonntag januar \
        februar märz mai juni juli oktober dezember oben unten draussen",
    leans_on_the_clock: "until till since remaining today tomorrow yesterday tonight bis seit heute morgen gestern",
    points_back: "it that those them there too also again instead same other now es sie ihn dort da auch wieder \
        nochmal stattdessen andere anderen jetzt",
}

/// Lower case, with the German contractions of an article undone.
pub fn plain_word(word: &str) -> String {
    let word = composed(word).to_lowercase().replace('ß', "ss");
    match word.as_str() {
        "im" | "ins" => "in".to_owned(),
        "zum" | "zur" => "zu".to_owned(),
        "vom" => "von".to_owned(),
        "percent" | "prozent" => "%".to_owned(),
        _ => word,
    }
}

/// A word without its ending, and the particle of a German verb apart: "ausmachen" is "aus" and "mach".
pub fn stems(word: &str) -> Vec<&str> {
    const PARTICLES: [&str; 10] = ["zurück", "runter", "weiter", "hoch", "aus", "auf", "ein", "an", "ab", "zu"];
    let is_stem = |stem: &&str| stem.chars().count() >= 3 && !is_listed(stem);
    if is_listed(word) {
        return vec![word];
    }
    let split = |particle: &'static str| {
        Some((particle, word.strip_prefix(particle).filter(|verb| verb.len() > 5 && verb.ends_with("en"))?))
    };
    let (particle, rest) = PARTICLES.into_iter().find_map(split).unzip();
    let rest = rest.unwrap_or(word);
    let stem = ["en", "es", "em", "e", "s"].iter().filter_map(|ending| rest.strip_suffix(ending)).find(is_stem);
    particle.into_iter().chain([stem.unwrap_or(rest)]).collect()
}

fn is_listed(word: &str) -> bool {
    [is_idle, is_negation, is_connective, opens_a_question, is_particle, widens].iter().any(|list| list(word))
}

/// 0 for hours, 1 for minutes and 2 for seconds.
pub fn time_unit(word: &str) -> Option<usize> {
    ["hour hours hr hrs stunde stunden", "minute minutes min mins minuten", "second seconds sec secs sekunde sekunden"]
        .iter()
        .position(|names| names.split(' ').any(|name| name == word))
}

/// From null to hundert, but for `ein`, which is also an article and "on".
pub fn german_number(word: &str) -> Option<f64> {
    const SMALL: &str = "null eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn \
        fünfzehn sechzehn siebzehn achtzehn neunzehn";
    const TENS: &str = "zwanzig dreissig vierzig fünfzig sechzig siebzig achtzig neunzig hundert";
    let word = word.replace('ß', "ss");
    let small = |word: &str| SMALL.split_whitespace().position(|name| name == word);
    let tens = |word: &str| TENS.split(' ').position(|name| name == word).map(|at| 20 + 10 * at);
    let compound = || {
        let (unit, ten) = word.split_once("und")?;
        Some(if unit == "ein" { 1 } else { small(unit)? } + tens(ten)?)
    };
    small(&word).or_else(|| tens(&word)).or_else(compound).map(|number| number as f64)
}
