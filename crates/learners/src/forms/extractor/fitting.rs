//! Finds the fields that stand in the examples' texts, trains their taggers, and checks them on held-out folds.

use super::alignment::{Alignment, Mentions};
use super::decoding::{Class, Scheme};
use super::judge::{HeldOut, Judge};
use super::page::Page;
use super::source::Row;
use super::target::Target;
use super::{Extractor, Reading, TEXT_BYTES_MAX, class_of, too_long};
use crate::forms::fields::is_blank;
use crate::forms::form::FieldPrediction;
use crate::forms::label::closed_set;
use crate::tagger::{Lesson, Question, Sequence, Span, Tagger, Vocabulary};
use habitus_method::folds::for_each_fold;
use habitus_method::stats::{commonest, tally};
use habitus_method::{WordVectors, Workbench};
use habitus_text::pieces::pieces;

/// The taggers learn from the latest examples that have this many pieces. Earlier ones only check them.
const PIECES_MAX: usize = 300_000;
/// So many of the latest examples show whether words and shapes are enough.
const PROBED_MAX: usize = 1_000;
/// They are if at most one in so many is wrong.
const WORDS_MISS_IN: usize = 20;
/// Longer texts take too long to embed for each answer.
const EMBEDDED_BYTES_MAX: usize = 400;
const EMBEDDED_AT_ONCE: usize = 256;
/// A class needs this many examples to show that it never has a field, or always.
const CLASS_EXAMPLES_MIN: usize = 10;

pub struct Sample<'a> {
    pub text: &'a str,
    pub fold: usize,
    /// For each of the form's fields.
    pub values: Vec<Option<&'a str>>,
}

/// The fields that can be extracted, with the examples that will teach them.
pub struct Plan<'a> {
    samples: &'a [Sample<'a>],
    /// The latest of the samples, and the number of each.
    rows: Vec<Row<'a>>,
    numbers: Vec<usize>,
    targets: Vec<Target>,
}

/// A row as the taggers learn from it.
struct Taught {
    class: usize,
    listed: Vec<Span>,
    /// For each layer. Its tags lack those of a value that was not found.
    layers: Vec<(Vec<u16>, Mentions)>,
}

struct Course<'a> {
    plan: &'a Plan<'a>,
    scheme: Scheme,
    vocabulary: Vocabulary,
    taught: Vec<Taught>,
}

impl<'a> Plan<'a> {
    pub fn new(samples: &'a [Sample<'a>], fields: impl Iterator<Item = usize>) -> Self {
        let (mut room, mut numbers) = (PIECES_MAX, Vec::new());
        for (number, sample) in samples.iter().enumerate().rev().filter(|(_, own)| own.text.len() <= TEXT_BYTES_MAX) {
            let Some(left) = room.checked_sub(pieces(sample.text).len()) else { break };
            numbers.extend(sample.values.iter().any(Option::is_some).then_some(number));
            room = left;
        }
        numbers.reverse();
        let row = |at: &usize| Row { page: Page::new(samples[*at].text), values: samples[*at].values.clone() };
        let rows: Vec<Row> = numbers.iter().map(row).collect();
        let targets = fields.filter_map(|field| Target::find(&rows, field)).collect();
        Self { samples, rows, numbers, targets }
    }

    /// The share of a field's values that stand in their texts, if it is to be extracted.
    pub fn found(&self, field: usize) -> Option<f32> {
        self.targets.iter().find(|target| target.field == field).map(|target| target.found)
    }

    fn is_stated(&self, row: &Row, target: &Target) -> bool {
        row.values[target.field].is_some_and(|value| !is_blank(value) && target.empty.as_deref() != Some(value))
    }

    /// Of these labels, the one whose values best tell which fields a record has.
    pub fn selector(&self, labels: impl Iterator<Item = usize>) -> Option<usize> {
        let ruled_out = |field: usize| {
            let sizes = tally(self.rows.iter().map(|row| row.values[field]));
            let of_target = |target: &Target| {
                let stating =
                    tally(self.rows.iter().filter(|row| self.is_stated(row, target)).map(|row| row.values[field]));
                let expected = |size: &usize| size * stating.values().sum::<usize>() / self.rows.len();
                let without =
                    sizes.iter().filter(|(value, size)| !stating.contains_key(*value) && **size >= CLASS_EXAMPLES_MIN);
                without.map(|(_, size)| expected(size)).sum::<usize>()
            };
            (self.targets.iter().map(of_target).sum::<usize>(), field)
        };
        labels.map(ruled_out).max().filter(|(count, _)| 5 * count >= self.rows.len()).map(|(_, field)| field)
    }

    fn classes(&self, alignment: &Alignment, layers: &[usize], of_rows: &[usize], count: usize) -> Vec<Class> {
        let class = |number: usize| {
            let own: Vec<usize> = (0..of_rows.len()).filter(|at| of_rows[*at] == number).collect();
            // A small class may have any field.
            let members = if own.len() < CLASS_EXAMPLES_MIN { (0..of_rows.len()).collect() } else { own };
            let spans = members.iter().flat_map(|at| alignment.mentions[*at].iter().flatten().flatten().flatten());
            let seen = tally(spans.map(|span| span.tag));
            let of_layer = |layer: usize| {
                seen.keys().copied().filter(|tag| layers[alignment.tags[usize::from(*tag)].target] == layer).collect()
            };
            let empty = |(at, target): (usize, &Target)| {
                let without =
                    members.iter().filter(|row| alignment.mentions[**row][at].as_ref().is_some_and(Vec::is_empty));
                commonest(without.filter_map(|row| self.rows[*row].values[target.field])).map(str::to_owned)
            };
            Class {
                tags: (0..=layers.iter().copied().max().unwrap_or(0)).map(of_layer).collect(),
                empties: self.targets.iter().enumerate().map(empty).collect(),
            }
        };
        (0..count).map(class).collect()
    }

    fn course(&'a self, selector: Option<&(usize, Vec<String>)>) -> Course<'a> {
        let alignment = Alignment::new(&self.rows, &self.targets);
        let class = |row: &Row| selector.map_or(0, |(field, values)| class_of(values, row.values[*field]));
        let (layers, of_rows) = (alignment.layers(self.targets.len()), Vec::from_iter(self.rows.iter().map(class)));
        let scheme = Scheme {
            classes: self.classes(&alignment, &layers, &of_rows, 1 + selector.map_or(0, |(_, values)| values.len())),
            reaches: alignment.reaches(&self.rows, &self.targets),
            targets: self.targets.clone(),
            tags: alignment.tags,
            conventions: alignment.conventions,
            layers,
        };
        let taught = |((row, class), found): ((&Row, usize), &Vec<Option<Mentions>>)| {
            let of_layer = |(layer, tags): (usize, &Vec<u16>)| {
                let tags = tags.iter().copied().filter(|tag| found[scheme.tags[usize::from(*tag)].target].is_some());
                let own = found.iter().zip(&scheme.layers).filter(|(_, own)| **own == layer);
                (tags.collect(), own.flat_map(|(mentions, _)| mentions.iter().flatten().cloned()).collect())
            };
            let layers = scheme.classes[class].tags.iter().enumerate().map(of_layer).collect();
            Taught { class, listed: scheme.listed(&row.page), layers }
        };
        let taught = self.rows.iter().zip(of_rows).zip(&alignment.mentions).map(taught).collect();
        let vocabulary = Vocabulary::new(self.rows.iter().map(|row| &row.page.pieces[..]), scheme.tags.len());
        Course { plan: self, scheme, vocabulary, taught }
    }

    /// The extractor, and its findings for each sample from taggers that never saw it. `selector` comes with the
    /// held-out findings of that field.
    pub fn fit(
        &'a self,
        selector: Option<(usize, &[FieldPrediction])>,
        workbench: &mut dyn Workbench,
    ) -> Option<(Extractor, Vec<Vec<FieldPrediction>>)> {
        self.targets.first()?;
        let values = |field: usize| closed_set(&Vec::from_iter(self.rows.iter().map(|row| row.values[field])));
        let classes =
            selector.map(|(field, _)| (field, values(field).into_iter().map(str::to_owned).collect::<Vec<_>>()));
        let class = |at: usize| {
            classes.as_ref().zip(selector).map_or(0, |((_, all), (_, found))| class_of(all, found[at].value.as_deref()))
        };
        let course = self.course(classes.as_ref());
        let mut sequences: Vec<Sequence> =
            self.rows.iter().map(|row| course.vocabulary.sequence(&row.page.pieces, None)).collect();
        let long = self.rows.iter().filter(|row| row.page.raw.len() > EMBEDDED_BYTES_MAX).count();
        let reads_vectors = 2 * long < self.rows.len()
            && !course.do_words_suffice(&sequences)
            && self.embed(&mut sequences, workbench).is_some();

        let (folds, (taggers, _)) = for_each_fold(self.rows.len(), |fold| {
            let taggers = course.train(&sequences, |at| self.fold(at) != fold);
            let unseen = (0..self.rows.len()).filter(|at| self.fold(*at) == fold);
            let read = |at: usize| (self.numbers[at], course.read(&taggers, &sequences, at, class(self.numbers[at])));
            let readings: Vec<(usize, Reading)> = unseen.map(read).collect();
            (taggers, readings)
        });
        let mut readings: Vec<Option<Reading>> = self.samples.iter().map(|_| None).collect();
        let (of_folds, read): (Vec<_>, Vec<_>) = folds.into_iter().unzip();
        read.into_iter().flatten().for_each(|(at, reading)| readings[at] = Some(reading));
        let is_left = |at: &usize| readings[*at].is_none() && self.samples[*at].text.len() <= TEXT_BYTES_MAX;
        for some in (0..self.samples.len()).filter(is_left).collect::<Vec<_>>().chunks(EMBEDDED_AT_ONCE) {
            let texts: Vec<&str> = some.iter().map(|at| self.samples[*at].text).collect();
            let vectors: Vec<WordVectors> = if reads_vectors { workbench.embed_words(&texts)? } else { Vec::new() };
            for (place, at) in some.iter().enumerate() {
                let (page, taggers) = (Page::new(texts[place]), &of_folds[self.samples[*at].fold]);
                let sequence = course.vocabulary.sequence(&page.pieces, vectors.get(place));
                let read = (&sequence, &course.scheme.listed(&page)[..]);
                readings[*at] = Some(Reading::new(&course.scheme, taggers, &page, read, class(*at)));
            }
        }
        let (judge, findings) = self.judge(&readings);
        let Course { scheme, vocabulary, .. } = course;
        Some((Extractor { scheme, selector: classes, vocabulary, reads_vectors, taggers, judge }, findings))
    }

    fn fold(&self, row: usize) -> usize {
        self.samples[self.numbers[row]].fold
    }

    /// `None` if there is no embedder.
    fn embed(&self, sequences: &mut [Sequence], workbench: &mut dyn Workbench) -> Option<()> {
        for (rows, done) in self.rows.chunks(EMBEDDED_AT_ONCE).zip((0..).step_by(EMBEDDED_AT_ONCE)) {
            let Some(all) = workbench.embed_words(&rows.iter().map(|row| row.page.raw).collect::<Vec<_>>()) else {
                sequences.iter_mut().for_each(|own| own.vectors.clear());
                return None;
            };
            for ((sequence, row), vectors) in sequences[done..].iter_mut().zip(rows).zip(&all) {
                sequence.embed(&row.page.pieces, vectors);
            }
        }
        Some(())
    }

    fn is_right(&self, sample: usize, reading: &Reading) -> bool {
        let mut each = self.targets.iter().zip(&reading.decoded.values);
        each.all(|(target, value)| value.is_some() && self.samples[sample].values[target.field] == value.as_deref())
    }

    /// With the findings for each sample.
    fn judge(&self, readings: &[Option<Reading>]) -> (Judge, Vec<Vec<FieldPrediction>>) {
        let held_out =
            |(at, reading): (usize, &'_ Option<Reading>)| reading.as_ref().map(|own| (at, self.is_right(at, own)));
        let read = readings.iter().enumerate().filter_map(held_out).zip(readings.iter().flatten());
        let examples: Vec<HeldOut> =
            read.map(|((at, is_right), reading)| HeldOut { reading, fold: self.samples[at].fold, is_right }).collect();
        let (judge, findings) = Judge::new(&examples);
        let mut findings = findings.into_iter();
        let of = |reading: &Option<Reading>| {
            reading.as_ref().and_then(|_| findings.next()).unwrap_or_else(|| too_long(self.targets.len()))
        };
        (judge, readings.iter().map(of).collect())
    }
}

impl Course<'_> {
    /// A tagger for each layer, from the rows that `is_seen` takes.
    fn train(&self, sequences: &[Sequence], is_seen: impl Fn(usize) -> bool) -> Vec<Tagger> {
        let Scheme { reaches, classes, .. } = &self.scheme;
        let of_layer = |layer: usize| {
            let lesson = |at: usize| {
                let Taught { class, listed, layers } = &self.taught[at];
                let (tags, mentions) = &layers[layer];
                Lesson { question: Question { sequence: &sequences[at], tags, listed, class: *class }, mentions }
            };
            let lessons: Vec<Lesson> = (0..sequences.len()).filter(|at| is_seen(*at)).map(lesson).collect();
            Tagger::train(&lessons, reaches, classes.len(), self.vocabulary.size())
        };
        (0..classes[0].tags.len()).map(of_layer).collect()
    }

    fn read(&self, taggers: &[Tagger], sequences: &[Sequence], row: usize, class: usize) -> Reading {
        Reading::new(
            &self.scheme,
            taggers,
            &self.plan.rows[row].page,
            (&sequences[row], &self.taught[row].listed),
            class,
        )
    }

    fn do_words_suffice(&self, sequences: &[Sequence]) -> bool {
        let (plan, first) = (self.plan, sequences.len().saturating_sub(PROBED_MAX));
        let taggers = self.train(sequences, |at| at >= first && plan.fold(at) != 0);
        let unseen = || (first..sequences.len()).filter(|at| plan.fold(*at) == 0);
        let is_right =
            |at: &usize| plan.is_right(plan.numbers[*at], &self.read(&taggers, sequences, *at, self.taught[*at].class));
        WORDS_MISS_IN * unseen().filter(|at| !is_right(at)).count() <= unseen().count()
    }
}
