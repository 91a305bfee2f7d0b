//! Finds the forms among a context's examples, fits their fields, and checks whole replies on held-out folds.

use super::features::{TermWeights, Text, masked};
use super::fields::{ABSENT, Field, Filler, paths, value_at};
use super::form::{Corpus, DOUBT_MAX, FieldPrediction, Form, Manner, twists};
use super::label::{Label, closed_set, spoken_name};
use super::wrapper::{Wrapper, has_heading, wrappers};
use habitus_method::agreement::is_prose;
use habitus_method::checks::Check;
use habitus_method::folds::fold_of;
use habitus_method::json::{Style, object_in};
use habitus_method::stats::tally;
use habitus_method::tools::Call;
use habitus_method::{Example, FieldRules, TrainingSet, Weight};
use habitus_text::tokenize;
use std::collections::{BTreeMap, BTreeSet};

/// Gives a vector for each text, or `None` if there is no embedder. A form then reads the words alone.
pub type Embed<'a> = &'a mut dyn FnMut(&[&str]) -> Option<Vec<Vec<f32>>>;

const EXAMPLES_MIN: usize = 15;
/// Texts with more words than this, in the median, are documents.
pub const DOCUMENT_WORDS: usize = 60;
/// Embedding a document is slow, so it is tried only where words alone get fewer than this share right.
const WORDS_SUFFICE: f64 = 0.85;

struct SampleRow<'a> {
    sample: &'a Example,
    text: &'a str,
    /// The same for texts that differ only in case and spacing.
    key: String,
}

/// The replies as a table, with `None` in the rows that are of another kind.
struct ReplyTable {
    style: Option<Style>,
    fields: Vec<(Vec<String>, Vec<Option<String>>)>,
}

/// The examples whose replies differ where only their numbers do. Their replies are computed, and no labels.
fn depend_on_numbers(examples: &[SampleRow]) -> BTreeSet<usize> {
    let mut alike: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (at, example) in examples.iter().enumerate().filter(|(_, example)| example.text.contains(char::is_numeric)) {
        alike.entry(tokenize(example.text).iter().map(masked).collect()).or_default().push(at);
    }
    let is_divided = |group: &Vec<usize>| {
        let most = tally(group.iter().map(|at| &examples[*at].sample.output)).into_values().max().unwrap_or(0);
        10 * most < 9 * group.len()
    };
    alike.into_values().filter(is_divided).flatten().collect()
}

fn columns(examples: &[SampleRow], calls_are_records: bool) -> Option<ReplyTable> {
    let is_a_command = |example: &SampleRow| !calls_are_records && !Call::all_in(&example.sample.output).is_empty();
    let is_usable = |example: &&SampleRow| !example.sample.is_computed && !is_a_command(example);
    let records: Vec<_> =
        examples.iter().map(|example| object_in(&Some(example).filter(is_usable)?.sample.output)).collect();
    let (given, usable): (Vec<_>, _) = (records.iter().flatten().collect(), examples.iter().filter(is_usable).count());
    if given.len() >= EXAMPLES_MIN && 2 * given.len() > usable {
        let column = |path: &[String]| records.iter().map(|record| Some(value_at(record.as_ref()?, path))).collect();
        let fields = paths(&given).into_iter().map(|path| (path.clone(), column(&path))).collect();
        return Some(ReplyTable {
            style: Some(Style::commonest(examples.iter().map(|example| &*example.sample.output))),
            fields,
        });
    }
    let computed = depend_on_numbers(examples);
    let label = |at: usize| {
        let Example { output, is_observed, .. } = Some(&examples[at]).filter(is_usable)?.sample;
        (!(computed.contains(&at) || *is_observed && is_prose(output))).then_some(output.as_str())
    };
    let labels: Vec<Option<&str>> = (0..examples.len()).map(label).collect();
    let closed = closed_set(&labels);
    let labelled = labels.iter().flatten().filter(|label| closed.contains(label)).count();
    let fields = vec![(Vec::new(), labels.into_iter().map(|label| label.map(str::to_owned)).collect())];
    (closed.len() >= 2 && labelled >= EXAMPLES_MIN.max(usable / 3)).then_some(ReplyTable { style: None, fields })
}

fn manner(corpus: &Corpus, is_record: bool) -> Manner {
    let mut shares: Vec<f32> = corpus.features.iter().map(|features| features.known_share).collect();
    shares.sort_by(f32::total_cmp);
    let has_vectors = corpus.features.iter().any(|features| !features.vector.is_empty());
    let seen = tally(corpus.texts.iter().flat_map(twists)).into_iter().filter(|(_, count)| *count >= 2);
    Manner {
        tokens_max: 10 + 3 * corpus.texts.iter().map(|text| text.tokens.len()).max().unwrap_or(0) / 2,
        known_share_min: if has_vectors { 0.0 } else { 0.75 * shares[shares.len() / 2] },
        has_headings: corpus.is_document
            || 100 * corpus.texts.iter().filter(|text| has_heading(text.raw)).count() >= corpus.texts.len(),
        twists: (is_record && !corpus.is_document).then(|| seen.map(|(word, _)| word.to_owned()).collect()),
    }
}

struct FormTask<'a> {
    wrapper: &'a Wrapper,
    examples: &'a [SampleRow<'a>],
    columns: ReplyTable,
    rules: Option<&'a FieldRules>,
    is_document: bool,
    is_imitation: bool,
}

impl FormTask<'_> {
    fn corpus(&self, vectors: &[Vec<f32>]) -> Corpus<'_> {
        let texts: Vec<Text> = self.examples.iter().map(|example| Text::new(example.text, self.is_document)).collect();
        let vocabulary = TermWeights::new(&texts);
        let vector = |at: usize| vectors.get(at).map_or(&[][..], Vec::as_slice);
        Corpus {
            features: texts.iter().enumerate().map(|(at, text)| vocabulary.features(text, vector(at))).collect(),
            folds: self.examples.iter().map(|example| fold_of(&example.key)).collect(),
            verified: self
                .examples
                .iter()
                .map(|example| (!example.sample.is_observed).then_some(example.sample.id))
                .collect(),
            is_document: self.is_document,
            texts,
            vocabulary,
        }
    }

    fn filler(
        &self,
        corpus: &Corpus,
        path: &[String],
        values: &[Option<&str>],
        embed: Embed,
    ) -> (Filler, Vec<FieldPrediction>) {
        if let Some(given) = self.rules.and_then(|rules| rules.get(&path.join("."))) {
            let given = given.as_deref().unwrap_or(ABSENT);
            return (Filler::Given(given.to_owned()), values.iter().map(|_| FieldPrediction::sure(given)).collect());
        }
        let takes_names = !self.is_document && !corpus.features[0].vector.is_empty();
        let (named, spoken): (Vec<&str>, Vec<String>) = closed_set(values)
            .into_iter()
            .filter(|_| takes_names)
            .filter_map(|value| Some((value, spoken_name(value)?)))
            .unzip();
        let vectors = embed(&spoken.iter().map(String::as_str).collect::<Vec<_>>()).unwrap_or_default();
        let features = spoken
            .iter()
            .zip(&vectors)
            .map(|(name, vector)| corpus.vocabulary.features(&Text::new(name, false), vector));
        let names: Vec<_> = named.into_iter().zip(features).collect();
        if path.is_empty() {
            let (label, findings) = Label::fit(corpus, values, &names);
            return (Filler::Label(label), findings);
        }
        Filler::fit(corpus, values, &names)
    }

    /// The form, and the share of held-out examples that it gets right when forced.
    fn form(&self, uses_vectors: bool, embed: Embed) -> (Form, f64) {
        let texts: Vec<&str> = self.examples.iter().map(|example| example.text).collect();
        let vectors = uses_vectors.then(|| embed(&texts)).flatten().unwrap_or_default();
        let (corpus, mut fields, mut findings) = (self.corpus(&vectors), Vec::new(), Vec::new());
        for (path, values) in &self.columns.fields {
            let (filler, found) =
                self.filler(&corpus, path, &values.iter().map(Option::as_deref).collect::<Vec<_>>(), embed);
            fields.push(Field { path: path.clone(), filler });
            findings.push(found);
        }
        let mut form = Form {
            wrapper: self.wrapper.clone(),
            style: self.columns.style,
            needs_vector: !vectors.is_empty() && fields.iter().any(|field| matches!(field.filler, Filler::Label(_))),
            fields,
            vocabulary: TermWeights::default(),
            is_document: self.is_document,
            manner: manner(&corpus, self.columns.style.is_some()),
            examples: self.examples.iter().filter(|example| example.sample.is_observed == self.is_imitation).count(),
            checks: Vec::new(),
        };
        let (mut right, mut tried) = (0, 0);
        // Code answers its own wordings first, so a classifier is never asked those.
        for (at, SampleRow { sample, .. }) in
            self.examples.iter().enumerate().filter(|(_, example)| !example.sample.is_computed)
        {
            let guess = form.combine(
                &corpus.texts[at],
                &corpus.features[at],
                &findings.iter().map(|found| &found[at]).collect::<Vec<_>>(),
            );
            let is_right = guess.output.as_ref().is_some_and(|reply| form.agrees(&reply.to_string(), &sample.output));
            let doubt = if guess.rank() <= DOUBT_MAX { guess.rank() } else { f32::INFINITY };
            if sample.is_observed == self.is_imitation {
                form.checks.push(Check { example: sample.id, doubt, is_right });
            }
            (right, tried) = (right + usize::from(is_right), tried + usize::from(is_right || guess.output.is_some()));
        }
        form.checks.sort_by(|a, b| a.doubt.total_cmp(&b.doubt));
        form.vocabulary = corpus.vocabulary;
        (form, right as f64 / tried.max(1) as f64)
    }

    fn best_form(&self, embed: Embed) -> Option<Form> {
        let (mut form, mut accuracy) = self.form(!self.is_document, embed);
        if self.is_document && accuracy < WORDS_SUFFICE {
            (form, accuracy) = Some(self.form(true, embed))
                .filter(|(_, better)| *better > accuracy + 0.02)
                .unwrap_or((form, accuracy));
        }
        // Always giving the commonest reply proves no rule, however seldom it is wrong.
        let checked = || self.columns.fields.iter().zip(&form.fields).filter(|(_, field)| field.filler.is_checked());
        let row = |at: usize| checked().map(|((_, values), _)| values[at].as_ref()).collect::<Option<Vec<_>>>();
        let rows = tally((0..self.examples.len()).filter_map(row));
        let commonest = rows.values().copied().max()? as f64 / rows.values().sum::<usize>() as f64;
        let waits_for_the_owner = form.fields.iter().any(|field| !field.filler.is_checked());
        (1.0 - accuracy < 0.6 * (1.0 - commonest)
            || waits_for_the_owner
                && rows.len() == 1
                && form.fields.iter().any(|field| matches!(field.filler, Filler::Prose)))
        .then_some(form)
    }
}

/// One example for each text and reply. What is verified overrules what a model said.
fn distinct<'a>(members: Vec<(&'a Example, &'a str)>) -> Vec<SampleRow<'a>> {
    let example = |(sample, text): (&'a Example, &'a str)| SampleRow {
        sample,
        text,
        key: text.to_lowercase().split_whitespace().collect(),
    };
    let (mut examples, mut settled, mut seen) =
        (Vec::from_iter(members.into_iter().map(example)), BTreeSet::new(), BTreeSet::new());
    examples.sort_by_key(|example| (example.sample.is_observed, std::cmp::Reverse(example.sample.id)));
    examples.retain(|SampleRow { sample, key, .. }| match sample.is_observed {
        true => !settled.contains(key) && seen.insert((key.clone(), &sample.output)),
        false => settled.insert(key.clone()),
    });
    examples.sort_by_key(|example| example.sample.id);
    examples
}

pub fn fit(set: &TrainingSet, embed: Embed) -> Vec<Form> {
    let samples: Vec<&Example> = set.examples.iter().filter(|sample| sample.weight != Weight::Rejected).collect();
    let wrappers = wrappers(&samples.iter().map(|sample| &*sample.text).collect::<Vec<_>>());
    let mut groups: BTreeMap<&Wrapper, Vec<(&Example, &str)>> = BTreeMap::new();
    for sample in samples {
        let fitting = wrappers.iter().filter_map(|wrapper| Some((wrapper, wrapper.inner(&sample.text)?)));
        if let Some((wrapper, inner)) = fitting.min_by_key(|(_, inner)| inner.len()) {
            groups.entry(wrapper).or_default().push((sample, inner));
        }
    }
    let form = |(wrapper, members): (&Wrapper, Vec<(&Example, &str)>)| {
        let examples = distinct(members);
        if examples.iter().filter(|example| example.sample.is_observed == set.imitates.is_some()).count() < EXAMPLES_MIN
        {
            return None;
        }
        let long = examples.iter().filter(|example| example.text.len() > 6 * DOCUMENT_WORDS).count();
        let is_document = 2 * long > examples.len();
        let (columns, rules) =
            (columns(&examples, set.forces_a_tool || is_document)?, set.rules.get(&Form::key_of(wrapper)));
        FormTask { wrapper, examples: &examples, columns, rules, is_document, is_imitation: set.imitates.is_some() }
            .best_form(embed)
    };
    groups.into_iter().filter_map(form).collect()
}
