//! What the tagger reads of each piece: its word and shape, its neighbours', its place in the layout, and its vector.

use habitus_method::WordVectors;
use habitus_method::folds::{hash, mixed};
use habitus_text::moment::{Order, read_moment};
use habitus_text::pieces::{Kind, Piece, shape};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// Longer numbers are told apart only by their length.
const KNOWN_DIGITS_MAX: usize = 2;
/// So many words before a piece, in its line, say what it is.
const CUES: usize = 4;
/// Training holds two numbers for each weight, and a feature has three weights for each tag.
const FEATURES_MAX: usize = 150_000;
const WEIGHTS_MAX: usize = 8_000_000;

/// A text as the tagger reads it.
pub struct Sequence {
    /// The digest of each piece, in lower case.
    pub words: Vec<u64>,
    features: Vec<u32>,
    /// Where each piece's features end.
    ends: Vec<u32>,
    /// A row for each piece, or nothing.
    pub vectors: Vec<i8>,
    /// Where the line of each piece ends.
    pub line_ends: Vec<u16>,
}

/// The features that at least two texts have. Rare words then teach what an unknown one is like.
#[derive(Default, Serialize, Deserialize)]
pub struct Vocabulary(Vec<u32>);

pub fn joined(parts: &[u64]) -> u64 {
    parts.iter().fold(0, |all, part| mixed(all.rotate_left(5) ^ part))
}

/// What one piece is, apart from its neighbours.
#[derive(Clone, Copy, Default)]
struct Look {
    word: u64,
    shape: u64,
    gap: u64,
    /// The shape of all that it touches.
    chunk: u64,
    /// Its part in a date or a time.
    in_moment: u64,
}

pub fn word_of(piece: &Piece) -> u64 {
    match piece.kind {
        Kind::Digits if piece.text.len() > KNOWN_DIGITS_MAX => piece.text.len() as u64,
        Kind::Mark => piece.text.chars().take(2).fold(1 << 20, |all, mark| mixed(all ^ u64::from(mark))),
        _ => hash(&[&piece.text.to_lowercase()]),
    }
}

fn looks(pieces: &[Piece]) -> Vec<Look> {
    let mut all = Vec::new();
    for chunk in pieces.chunk_by(|_, next| next.is_glued()) {
        let shapes: Vec<String> = chunk.iter().map(|piece| shape(piece.text)).collect();
        let whole = hash(&[&shapes.concat()]);
        for (piece, shape) in chunk.iter().zip(&shapes) {
            let size = if piece.kind == Kind::Digits || shape == "A" { piece.text.len().min(6) } else { 0 };
            let gap = if piece.starts_a_line() { 3 } else { piece.gap.len().min(2) as u64 };
            let shape = joined(&[hash(&[shape]), size as u64]);
            all.push(Look { word: word_of(piece), shape, gap, chunk: whole, in_moment: 0 });
        }
    }
    let mut at = 0;
    while at < pieces.len() {
        let written = (pieces[at].kind != Kind::Mark).then(|| read_moment(pieces, at, Order::DayFirst)).flatten();
        let end = written.map_or(at + 1, |written| written.end);
        for inner in (at..end).filter(|_| written.is_some()) {
            all[inner].in_moment = 1 + u64::from(inner == at) + 2 * u64::from(inner + 1 == end);
        }
        at = end;
    }
    all
}

/// What has come before a piece in its line.
#[derive(Default)]
struct Line {
    cues: [u64; CUES],
    first: u64,
    chunks: u64,
    commas: u64,
    colons: u64,
    brackets: u64,
}

impl Line {
    fn pass(&mut self, piece: &Piece, look: Look) {
        if piece.kind == Kind::Letters && look.in_moment == 0 {
            self.cues.rotate_right(1);
            self.cues[0] = look.word;
        }
        self.commas += u64::from(piece.is_any(&[",", ";", "|"]));
        self.colons += u64::from(piece.is_any(&[":", "="]) && look.in_moment == 0);
        self.brackets += u64::from(piece.is_any(&["\"", "[", "]", "(", ")"]));
    }
}

/// Calls `each` with the features of one piece after another.
fn describe(pieces: &[Piece], mut each: impl FnMut(&[u32])) {
    let looks = looks(pieces);
    let look = |at: usize, step: isize| looks.get(at.wrapping_add_signed(step)).copied().unwrap_or_default();
    let lines: Vec<&[Piece]> = pieces.chunk_by(|_, next| !next.starts_a_line()).collect();
    let (mut at, mut above, mut paragraph, mut own) = (0, Line::default(), 0, Vec::new());
    for (number, pieces) in lines.iter().enumerate() {
        let mut line = Line { first: looks[at].word, ..Line::default() };
        let chunks = pieces.iter().filter(|piece| !piece.is_glued()).count() as u64;
        if pieces[0].gap.matches('\n').count() > 1 {
            paragraph = line.first;
        }
        for (place, piece) in pieces.iter().enumerate() {
            let [far, before, this, after, beyond] = [-2, -1, 0, 1, 2].map(|step| look(at, step));
            let next_word = pieces[place + 1..].iter().take(8).position(|own| own.kind == Kind::Letters);
            let next_word = next_word.map_or(0, |skipped| looks[at + 1 + skipped].word);
            line.chunks += u64::from(!piece.is_glued());
            own.clear();
            let mut add = |kind: u64, parts: &[u64]| own.push(joined(&[kind, joined(parts)]) as u32);
            let common: [&[u64]; 25] = [
                &[],
                &[this.word],
                &[this.shape],
                &[before.word],
                &[after.word],
                &[far.word],
                &[beyond.word],
                &[before.word, this.word],
                &[this.word, after.word],
                &[far.word, before.word],
                &[after.word, beyond.word],
                &[before.shape, this.gap, this.shape],
                &[this.shape, after.gap, after.shape],
                &[before.word, this.gap, this.shape],
                &[this.shape, after.gap, after.word],
                &[this.gap, this.chunk, after.gap],
                &[this.gap, after.gap, this.in_moment],
                &[line.cues[0], this.gap],
                &[line.cues[1], line.cues[0]],
                &[next_word, after.gap],
                &[line.first],
                &[line.chunks.min(14), this.gap],
                &[(chunks - line.chunks).min(6), after.gap],
                &[line.commas.min(4), line.colons.min(3)],
                &[line.brackets.min(12)],
            ];
            (0..).zip(common).for_each(|(kind, parts)| add(kind, parts));
            line.cues.iter().filter(|cue| **cue != 0).for_each(|cue| add(30, &[*cue]));
            if piece.kind == Kind::Letters {
                let letters: Vec<u64> = piece.text.to_lowercase().chars().map(u64::from).collect();
                add(31, &letters[..letters.len().min(3)]);
                add(32, &letters[letters.len().saturating_sub(3)..]);
                add(33, &letters[letters.len().saturating_sub(2)..]);
            }
            if lines.len() > 1 {
                add(34, &[number.min(4) as u64, (lines.len() - number).min(4) as u64]);
                add(35, &[above.first, line.chunks.min(2)]);
                add(36, &[above.cues[0], line.chunks.min(2)]);
                add(37, &[paragraph]);
            }
            each(&own);
            line.pass(piece, this);
            at += 1;
        }
        above = line;
    }
}

/// Each piece gets the mean of the embedder's tokens that it overlaps.
fn piece_vectors(pieces: &[Piece], words: &WordVectors) -> Vec<i8> {
    let mut all = Vec::with_capacity(pieces.len() * words.width);
    for piece in pieces {
        let first = words.spans.partition_point(|span| span.end <= piece.start);
        let count = words.spans[first..].iter().take_while(|span| span.start < piece.end()).count();
        let mut sum = vec![0i32; words.width];
        for row in words.values.chunks(words.width).skip(first).take(count) {
            sum.iter_mut().zip(row).for_each(|(sum, value)| *sum += i32::from(*value));
        }
        all.extend(sum.into_iter().map(|sum| (sum / count.max(1) as i32) as i8));
    }
    all
}

impl Vocabulary {
    pub fn new<'a>(texts: impl Iterator<Item = &'a [Piece<'a>]>, tags: usize) -> Self {
        let mut counts: HashMap<u32, (u32, usize)> = HashMap::new();
        for (text, pieces) in texts.enumerate() {
            describe(pieces, |features| {
                for feature in features {
                    let (count, last) = counts.entry(*feature).or_insert((1, text));
                    (*count, *last) = (*count + u32::from(*last != text), text);
                }
            });
        }
        let mut common: Vec<_> = counts.into_iter().filter(|(_, (count, _))| *count >= 2).collect();
        common.sort_unstable_by_key(|(feature, (count, _))| (std::cmp::Reverse(*count), *feature));
        let mut kept: Vec<u32> = common
            .into_iter()
            .take(FEATURES_MAX.min(WEIGHTS_MAX / (3 * tags + 1)))
            .map(|(feature, _)| feature)
            .collect();
        kept.sort_unstable();
        Self(kept)
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// The pieces are counted in 16 bits.
    pub fn sequence(&self, pieces: &[Piece], vectors: Option<&WordVectors>) -> Sequence {
        let (mut features, mut ends, mut line_ends) = (Vec::new(), Vec::new(), Vec::new());
        describe(pieces, |own| {
            features.extend(own.iter().filter_map(|feature| self.0.binary_search(feature).ok()).map(|at| at as u32));
            ends.push(features.len() as u32);
        });
        features.shrink_to_fit();
        for line in pieces.chunk_by(|_, next| !next.starts_a_line()) {
            line_ends.resize(line_ends.len() + line.len(), (line_ends.len() + line.len()) as u16);
        }
        let words = pieces.iter().map(|piece| hash(&[&piece.text.to_lowercase()])).collect();
        let vectors = vectors.map(|own| piece_vectors(pieces, own)).unwrap_or_default();
        Sequence { words, features, ends, vectors, line_ends }
    }
}

impl Sequence {
    pub fn embed(&mut self, pieces: &[Piece], vectors: &WordVectors) {
        self.vectors = piece_vectors(pieces, vectors);
    }

    pub fn features(&self, piece: usize) -> &[u32] {
        &self.features[piece.checked_sub(1).map_or(0, |before| self.ends[before] as usize)..self.ends[piece] as usize]
    }
}
