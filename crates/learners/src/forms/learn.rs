//! Finds the forms among a context's examples, fits their fields, and checks whole replies on held-out folds.

use super::calls;
use super::extractor::{Plan, Sample};
use super::features::{Reading, TermWeights, Text};
use super::fields::{ABSENT, Field, Filler};
use super::form::{Corpus, EMBEDDED_WHOLE_BYTES, FieldPrediction, Form, Manner, twists};
use super::label::{Label, Name, closed_set};
use super::names::{is_telling, listed, words_of_name};
use super::pairs;
use super::reasons::{are_sentences, is_a_confidence};
use super::replies::{EXAMPLES_MIN, ReplyTable, SampleRow, columns, distinct};
use super::wrapper::{Wrapper, has_heading, wrappers};
use habitus_method::checks::Check;
use habitus_method::folds::{fold_of, hash};
use habitus_method::json::object_in;
use habitus_method::proof::Band;
use habitus_method::stats::tally;
use habitus_method::{Example, FieldRules, TrainingSet, Weight, Workbench};
use std::collections::BTreeMap;

/// Texts with more words than this, in the median, are documents.
pub const DOCUMENT_WORDS: usize = 60;
/// Embedding a document is slow, so it is tried only where words alone get fewer than this share right.
const WORDS_SUFFICE: f64 = 0.85;
/// And only where at most one in so many is too long for that, since those are then declined.
const TOO_LONG_ONE_IN: usize = 10;
/// However unsure the model was of a label, it counts this much.
const WEIGHT_MIN: f32 = 0.05;
/// So many of the first examples show whether two texts are better compared than read. Only these are embedded.
const PAIRS_TRIED_MAX: usize = 600;

/// `only_extracts` leaves unknown words to the extractor, which knows where they are values.
fn manner(corpus: &Corpus, is_record: bool, is_pair: bool, only_extracts: bool) -> Manner {
    let mut shares: Vec<f32> = corpus.features.iter().map(|features| features.known_share).collect();
    shares.sort_by(f32::total_cmp);
    let has_vectors = corpus.features.iter().any(|features| !features.vector.is_empty());
    let seen = tally(corpus.texts.iter().flat_map(twists)).into_iter().filter(|(_, count)| *count >= 2);
    Manner {
        tokens_max: 10 + 3 * corpus.texts.iter().map(|text| text.tokens.len()).max().unwrap_or(0) / 2,
        known_share_min: if has_vectors || is_pair || only_extracts { 0.0 } else { 0.75 * shares[shares.len() / 2] },
        has_headings: corpus.is_document
            || 100 * corpus.texts.iter().filter(|text| has_heading(text.raw)).count() >= corpus.texts.len(),
        twists: (is_record && !corpus.is_document && !is_pair).then(|| seen.map(|(word, _)| word.to_owned()).collect()),
    }
}

struct FormTask<'a> {
    wrapper: &'a Wrapper,
    examples: &'a [SampleRow<'a>],
    columns: ReplyTable,
    rules: Option<&'a FieldRules>,
    prompt: &'a str,
    reading: Reading,
    is_imitation: bool,
}

/// How a form did on held-out examples.
struct Score {
    /// The share that it gets right when forced.
    accuracy: f64,
    /// The mean square of how far its doubt was off.
    brier: f64,
}

impl Score {
    /// A form that knows that it is guessing is well calibrated, so its mistakes count too.
    fn cost(&self) -> f64 {
        self.brier + (1.0 - self.accuracy) / 2.0
    }
}

impl FormTask<'_> {
    fn is_document(&self) -> bool {
        self.reading == Reading::Document
    }

    /// The labels that recur or that the prompt lists. Names are embedded only where the texts are.
    fn names<'v>(&self, corpus: &Corpus, values: &[Option<&'v str>], workbench: &mut dyn Workbench) -> Vec<Name<'v>> {
        let (closed, mut all) = (closed_set(values), BTreeMap::<String, (Option<&str>, Option<String>)>::new());
        let listed = listed(self.prompt, &closed.iter().map(|value| words_of_name(value)).collect::<Vec<_>>());
        for own in listed {
            all.entry(own.name).or_default().1 = Some(own.description);
        }
        for value in tally(values.iter().flatten().copied()).into_keys() {
            let name = words_of_name(value);
            if closed.contains(&value) || all.get(&name).is_some_and(|(known, _)| known.is_none()) {
                all.entry(name).or_default().0 = Some(value);
            }
        }
        let takes_names = !self.is_document() && !corpus.features[0].vector.is_empty();
        let texts = |(name, (_, description)): (&String, &(_, Option<String>))| -> Vec<String> {
            let name = Some(name.clone()).filter(|name| is_telling(name));
            name.into_iter().chain(description.clone()).filter(|text| takes_names && !text.is_empty()).collect()
        };
        let texts: Vec<Vec<String>> = all.iter().map(texts).collect();
        let mut vectors =
            workbench.embed(&texts.iter().flatten().map(String::as_str).collect::<Vec<_>>()).into_iter().flatten();
        let name = |((value, description), texts): ((Option<&'v str>, Option<String>), Vec<String>)| {
            let features =
                |(text, vector): (&String, Vec<f32>)| corpus.vocabulary.features(&Text::new(text, false), &vector);
            Name {
                value,
                is_listed: description.is_some(),
                features: texts.iter().zip(&mut vectors).map(features).collect(),
            }
        };
        all.into_values().zip(texts).map(name).collect()
    }

    fn corpus(&self, vectors: &[Vec<f32>]) -> Corpus<'_> {
        let texts: Vec<Text> = self.examples.iter().map(|example| self.reading.of(example.text)).collect();
        let vocabulary = TermWeights::new(&texts);
        let vector = |at: usize| vectors.get(at).map_or(&[][..], Vec::as_slice);
        // The probability of a longer reply is mostly that of its other words.
        let is_bare = self.columns.style.is_none() && self.columns.joint.is_none();
        let weight =
            |example: &SampleRow| example.sample.probability.filter(|_| is_bare).map_or(1.0, |own| own.max(WEIGHT_MIN));
        Corpus {
            features: texts.iter().enumerate().map(|(at, text)| vocabulary.features(text, vector(at))).collect(),
            folds: self.examples.iter().map(|example| fold_of(&example.key)).collect(),
            verified: self
                .examples
                .iter()
                .map(|example| (!example.sample.is_observed).then_some(example.sample.id))
                .collect(),
            weights: self.examples.iter().map(weight).collect(),
            is_document: self.is_document(),
            texts,
            vocabulary,
        }
    }

    /// A field that the owner has set, or that never varies.
    fn fixed(&self, path: &[String], values: &[Option<&str>]) -> Option<Filler> {
        match self.rules.and_then(|rules| rules.get(&path.join("."))) {
            Some(given) => Some(Filler::Given(given.as_deref().unwrap_or(ABSENT).to_owned())),
            None => Filler::constant(values).filter(|_| !path.is_empty()),
        }
    }

    fn picked(
        &self,
        corpus: &Corpus,
        path: &[String],
        values: &[Option<&str>],
        workbench: &mut dyn Workbench,
    ) -> (Filler, Vec<FieldPrediction>) {
        let names = self.names(corpus, values, workbench);
        if path.is_empty() {
            let (label, findings) = Label::fit(corpus, values, &names);
            return (Filler::Label(label), findings);
        }
        let (filler, findings) = Filler::picked(corpus, values, &names, workbench);
        let missed =
            values.iter().zip(&findings).filter(|(value, found)| value.is_some() && **value != found.value.as_deref());
        let is_unsteady = !filler.is_checked() || 20 * missed.count() > values.len();
        if is_a_confidence(path) && self.columns.fields.len() > 1 && is_unsteady {
            return Filler::prose(values, true);
        }
        (filler, findings)
    }

    fn samples(&self) -> Vec<Sample<'_>> {
        let values = |at: usize| self.columns.fields.iter().map(|(_, values)| values[at].as_deref()).collect();
        let rows = self.examples.iter().enumerate().filter(|_| self.columns.style.is_some());
        rows.map(|(at, row)| Sample { text: row.text, fold: fold_of(&row.key), values: values(at) }).collect()
    }

    fn form(&self, uses_vectors: bool, workbench: &mut dyn Workbench) -> (Form, Score) {
        let columns: Vec<(&[String], Vec<Option<&str>>)> = self
            .columns
            .fields
            .iter()
            .map(|(path, own)| (&path[..], own.iter().map(Option::as_deref).collect()))
            .collect();
        let (fixed, samples): (Vec<_>, _) =
            (columns.iter().map(|(path, own)| self.fixed(path, own)).collect(), self.samples());
        let open: Vec<usize> = (0..columns.len()).filter(|at| fixed[*at].is_none()).collect();
        let plan = Plan::new(&samples, open.iter().copied());
        let picks =
            |at: &usize| plan.found(*at).is_none() && (samples.is_empty() || Filler::may_be_picked(&columns[*at].1));
        let (texts, picks) = (Vec::from_iter(self.examples.iter().map(|example| example.text)), open.iter().any(picks));
        let vectors = (uses_vectors && picks).then(|| workbench.embed(&texts)).flatten().unwrap_or_default();
        let (corpus, mut fields, mut findings) = (self.corpus(&vectors), Vec::new(), Vec::new());
        for (at, ((path, values), fixed)) in columns.iter().zip(fixed).enumerate() {
            let (filler, found) =
                match fixed.or(plan.found(at).map(|_| Filler::Extracted { is_free_text: are_sentences(values) })) {
                    Some(filler) => {
                        let found = vec![filler.read(&corpus.texts[0], &corpus.features[0], None).0; values.len()];
                        (filler, found)
                    }
                    None => self.picked(&corpus, path, values, workbench),
                };
            fields.push(Field { path: path.to_vec(), filler });
            findings.push(found);
        }
        let selector = plan.selector((0..fields.len()).filter(|at| matches!(fields[*at].filler, Filler::Label(_))));
        let (extractor, extracted) = plan.fit(selector.map(|field| (field, &findings[field][..])), workbench).unzip();
        for (at, found) in extracted.into_iter().flatten().enumerate() {
            extractor.iter().flat_map(|own| own.fields()).zip(found).for_each(|(field, own)| findings[field][at] = own);
        }
        let is_picked = |field: &Field| matches!(field.filler, Filler::Label(_) | Filler::Labels(_));
        let (is_record, is_pair) = (self.columns.style.is_some(), matches!(self.reading, Reading::Pair(_)));
        let mut form = Form {
            wrapper: self.wrapper.clone(),
            style: self.columns.style,
            joint: self.columns.joint.clone(),
            needs_vector: !vectors.is_empty() && fields.iter().any(is_picked),
            manner: manner(&corpus, is_record, is_pair, extractor.is_some() && !fields.iter().any(is_picked)),
            fields,
            hollows: self.columns.hollows.clone(),
            extractor,
            vocabulary: TermWeights::default(),
            reading: self.reading.clone(),
            examples: self.examples.iter().filter(|example| example.sample.is_observed == self.is_imitation).count(),
            checks: Vec::new(),
        };
        let (mut right, mut tried, mut squares) = (0, 0, 0.0);
        // Code answers its own wordings first, so a classifier is never asked those.
        for (at, SampleRow { sample, .. }) in
            self.examples.iter().enumerate().filter(|(_, example)| !example.sample.is_computed)
        {
            let guess = form.combine(
                &corpus.texts[at],
                &corpus.features[at],
                &findings.iter().map(|found| &found[at]).collect::<Vec<_>>(),
            );
            let meant = guess.output.as_ref().map(|reply| form.meaning(&reply.to_string()));
            let (is_right, answer) = (meant == Some(form.meaning(&sample.output)), hash(&[&meant.unwrap_or_default()]));
            let doubt = if Band::of(guess.rank()) < Band::DECLINED { guess.rank() } else { f32::INFINITY };
            if sample.is_observed == self.is_imitation {
                form.checks.push(Check { example: sample.id, doubt, is_right, answer });
            }
            squares += f64::from(guess.doubt - f32::from(!is_right)).powi(2) * f64::from(guess.output.is_some());
            (right, tried) = (right + usize::from(is_right), tried + usize::from(is_right || guess.output.is_some()));
        }
        form.checks.sort_by(|a, b| a.doubt.total_cmp(&b.doubt));
        form.vocabulary = corpus.vocabulary;
        (form, Score { accuracy: right as f64 / tried.max(1) as f64, brier: squares / tried.max(1) as f64 })
    }

    fn best_form(&self, workbench: &mut dyn Workbench) -> Option<Form> {
        let (mut form, Score { mut accuracy, .. }) = self.form(self.reading == Reading::Short, workbench);
        let too_long = self.examples.iter().filter(|example| example.text.len() > EMBEDDED_WHOLE_BYTES).count();
        if self.is_document()
            && accuracy < WORDS_SUFFICE
            && too_long * TOO_LONG_ONE_IN <= self.examples.len()
            && form
                .fields
                .iter()
                .any(|own| !matches!(own.filler, Filler::Extracted { .. } | Filler::Constant(_) | Filler::Given(_)))
        {
            let (embedding, score) = self.form(true, workbench);
            if score.accuracy > accuracy + 0.02 {
                (form, accuracy) = (embedding, score.accuracy);
            }
        }
        // Always giving the commonest reply proves no rule, however seldom it is wrong.
        let checked = || self.columns.fields.iter().zip(&form.fields).filter(|(_, field)| field.filler.is_checked());
        let row = |at: usize| checked().map(|((_, values), _)| values[at].as_ref()).collect::<Option<Vec<_>>>();
        let rows = tally((0..self.examples.len()).filter_map(row));
        let commonest = rows.values().copied().max()? as f64 / rows.values().sum::<usize>() as f64;
        let waits_for_the_owner = form.fields.iter().any(|field| !field.filler.is_checked());
        // A rare label may be hard to pick, and still be easy to rule out.
        let surer = &form.checks[..form.checks.len() / 2];
        let surer_errors = surer.iter().filter(|check| !check.is_right || check.doubt.is_infinite()).count() as f64;
        let rules_out = surer_errors + 2.0 < 0.3 * (1.0 - commonest) * surer.len() as f64;
        // A record of many parts is seldom all right, and may still be sure of some texts.
        let is_sure_of_some = form.style.is_some() && commonest < 0.2 && accuracy > 2.0 * commonest + 0.05;
        (1.0 - accuracy < 0.6 * (1.0 - commonest)
            || is_sure_of_some
            || rules_out
            || waits_for_the_owner
                && rows.len() == 1
                && form.fields.iter().any(|field| matches!(field.filler, Filler::Prose { .. })))
        .then_some(form)
    }
}

fn are_documents(texts: &[&str]) -> bool {
    2 * texts.iter().filter(|text| text.len() > 6 * DOCUMENT_WORDS).count() > texts.len()
}

/// Whether nearly all replies are records with the same several fields. Words that only some of their texts open or
/// close with are then a letterhead, and no instruction.
fn have_one_shape(samples: &[&Example]) -> bool {
    let names = samples.iter().filter_map(|own| Some(Vec::from_iter(object_in(&own.output)?.keys().cloned())));
    tally(names).into_iter().any(|(names, count)| names.len() >= 3 && 20 * count >= 19 * samples.len())
}

pub fn fit(set: &TrainingSet, workbench: &mut dyn Workbench) -> Vec<Form> {
    let samples: Vec<&Example> = set.examples.iter().filter(|sample| sample.weight != Weight::Rejected).collect();
    let texts: Vec<&str> = samples.iter().map(|sample| &*sample.text).collect();
    let mut wrappers = wrappers(&texts);
    if are_documents(&texts) && have_one_shape(&samples) {
        wrappers.retain(|wrapper| texts.iter().all(|text| wrapper.inner(text).is_some()));
    }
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
        let texts: Vec<&str> = examples.iter().map(|example| example.text).collect();
        let is_document = are_documents(&texts);
        let prompt = format!("{}\n\n{}\n\n{}", set.prompt, wrapper.before, wrapper.after);
        let task = |count: usize, reading: Reading| {
            let (examples, is_pair) = (&examples[..count], matches!(reading, Reading::Pair(_)));
            let columns = columns(examples, set.forces_a_tool || is_document || calls::are_forms(examples), is_pair)?;
            let (rules, is_imitation) = (set.rules.get(&Form::key_of(wrapper)), set.imitates.is_some());
            Some(FormTask { wrapper, examples, columns, rules, prompt: &prompt, reading, is_imitation })
        };
        let plain = if is_document { Reading::Document } else { Reading::Short };
        let marker = pairs::marker(&texts);
        let is_better = |pair: &Reading| {
            let count = examples.len().min(PAIRS_TRIED_MAX);
            let mut score =
                |reading: &Reading| Some(task(count, reading.clone())?.form(*reading == Reading::Short, workbench));
            let Some((_, compared)) = score(pair).filter(|(form, _)| form.only_picks()) else { return false };
            score(&plain).is_none_or(|(_, read)| compared.cost() < read.cost())
        };
        task(examples.len(), marker.map(Reading::Pair).filter(is_better).unwrap_or(plain.clone()))?.best_form(workbench)
    };
    groups.into_iter().filter_map(form).collect()
}
