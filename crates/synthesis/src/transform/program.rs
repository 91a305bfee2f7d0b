//! All the short ways to spell the examples' outputs from left to right, as one graph. Each path is a program.

use super::copies::{self, Cleaning, Stretch};
use super::moments::{self, Formatted, Readings};
use super::numbers::{self, Computed};
use super::tokens::{Class, Tokenized};
use super::ways::{SLACK_BITS, Shares, Ways, grouped, weight};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

const NODES_MAX: usize = 250;
/// Work is counted in pairs of places that are compared.
const NODE_WORK: usize = 10_000;
const STEP_WORK: usize = 100;
const VIEW_WORK: usize = 30_000;
const LINKS_MAX: usize = 200;
/// So many beginnings of an answer are followed at each node.
const BEGINNINGS_MAX: usize = 24;
/// What it takes to guess one character of an answer, the name of a month or a day, and at most any one piece.
const CHARACTER_BITS: f32 = 3.3;
const NAME_BITS: f32 = 2.5;
const PIECE_BITS_MAX: f32 = 20.0;
const COPY_BITS: f32 = 6.0;
const COPY_BITS_AN_EXAMPLE: f32 = 1.4;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Atom {
    Fixed(char),
    Copy(Stretch),
    Number(Computed),
    Moment(Formatted),
}

/// An atom that spells so many further characters of each output.
pub struct Step {
    pub atom: Atom,
    pub bits: f32,
    pub lengths: Vec<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Link {
    from: usize,
    to: usize,
    atoms: Ways<Atom>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Program {
    /// In order: all that lead to a node come before those that leave it. Node 0 is the start.
    links: Vec<Link>,
    end: usize,
    /// The links of the shortest path.
    best: Vec<usize>,
    pub bits: f32,
    /// What it would take to guess the parts of the outputs that vary.
    pub evidence: f32,
}

/// All that can be made of the examples' inputs.
pub struct Banks {
    copies: copies::Bank,
    numbers: numbers::Bank,
    moments: moments::Bank,
    outputs: Vec<Vec<char>>,
}

/// One input, with what has been made of it so far.
pub struct Input<'a> {
    pub text: &'a str,
    classes: &'a [Class],
    cleaned: BTreeMap<Cleaning, Tokenized>,
    moments: Readings,
}

pub fn fixed_bits(character: char) -> f32 {
    if character.is_alphanumeric() { 5.0 } else { 2.0 }
}

impl<'a> Input<'a> {
    pub fn new(text: &'a str, classes: &'a [Class]) -> Self {
        Self { text, classes, cleaned: BTreeMap::new(), moments: Readings::default() }
    }

    pub fn cleaned(&mut self, cleaning: &Cleaning) -> &Tokenized {
        self.cleaned.entry(cleaning.clone()).or_insert_with(|| Tokenized::new(&cleaning.of(self.text), self.classes))
    }
}

impl Atom {
    fn results(&self, input: &mut Input) -> Shares<String> {
        match self {
            Self::Fixed(character) => Shares::from([(character.to_string(), 1.0)]),
            Self::Copy(stretch) => stretch.results(input.cleaned(&stretch.cleaning)),
            Self::Number(computed) => computed.results(input.text),
            Self::Moment(formatted) => formatted.results(input.text, &mut input.moments),
        }
    }

    /// What it would take to guess these pieces of the outputs.
    fn evidence(&self, pieces: Vec<&[char]>) -> f32 {
        let (count, distinct) = (pieces.len(), BTreeSet::from_iter(pieces));
        let of_piece = |piece: &&[char]| {
            let is_guessed = |own: &&char| own.is_ascii_digit() || own.is_alphabetic() && matches!(self, Self::Copy(_));
            let has_a_name = piece.iter().any(|own| own.is_alphabetic() && !is_guessed(&own));
            let bits =
                CHARACTER_BITS * piece.iter().filter(is_guessed).count() as f32 + NAME_BITS * f32::from(has_a_name);
            bits.clamp(NAME_BITS, PIECE_BITS_MAX)
        };
        // One that comes again still had to be picked among those that came before.
        let repeats = (count - distinct.len()) as f32 * libm::log2f(distinct.len() as f32).min(NAME_BITS);
        if distinct.len() > 1 { distinct.iter().map(of_piece).sum::<f32>() + repeats } else { 0.0 }
    }
}

/// A graph in the making. A node is how far each output has been spelled.
#[derive(Default)]
struct Graph {
    nodes: Vec<Vec<usize>>,
    numbers: BTreeMap<Vec<usize>, usize>,
    /// The bits of the shortest path to each node.
    reached: Vec<f32>,
    links: Vec<Link>,
}

impl Graph {
    fn node(&mut self, places: Vec<usize>) -> usize {
        *self.numbers.entry(places).or_insert_with_key(|places| {
            self.nodes.push(places.clone());
            self.reached.push(f32::INFINITY);
            self.nodes.len() - 1
        })
    }

    /// Without the links that lie on no short path. `outputs` are those of its rows.
    fn finish(mut self, end: usize, outputs: &[&[char]]) -> Option<Program> {
        let spelled = |node: usize| self.nodes[node].iter().sum::<usize>();
        self.links.sort_by_key(|link| (spelled(link.from), link.from));
        let mut ahead = vec![f32::INFINITY; self.nodes.len()];
        ahead[end] = 0.0;
        for link in self.links.iter().rev() {
            ahead[link.from] = ahead[link.from].min(link.atoms.bits() + ahead[link.to]);
        }
        let bits = Some(ahead[0]).filter(|bits| bits.is_finite())?;
        let slack = |link: &Link| self.reached[link.from] + link.atoms.bits() + ahead[link.to] - bits;
        let mut slacks: Vec<f32> = self.links.iter().map(slack).collect();
        slacks.sort_by(f32::total_cmp);
        let most = slacks.get(LINKS_MAX).map_or(SLACK_BITS, |own| own.clamp(0.01, SLACK_BITS));
        self.links.retain(|link| slack(link) <= most);
        let (mut best, mut at, mut evidence) = (Vec::new(), 0, 0.0);
        while at != end {
            let leaving = self.links.iter().enumerate().filter(|(_, link)| link.from == at);
            let (number, link) = leaving.min_by(|a, b| slack(a.1).total_cmp(&slack(b.1)))?;
            let piece = |row: usize| &outputs[row][self.nodes[link.from][row]..self.nodes[link.to][row]];
            evidence += link.atoms.best().evidence((0..outputs.len()).map(piece).collect());
            best.push(number);
            at = link.to;
        }
        Some(Program { links: self.links, end, best, bits, evidence })
    }
}

impl Banks {
    pub fn new(inputs: &[&str], outputs: &[&str], classes: &[Class]) -> Self {
        Self {
            copies: copies::Bank::new(inputs, outputs, classes),
            numbers: numbers::Bank::new(inputs, outputs),
            moments: moments::Bank::new(inputs),
            outputs: outputs.iter().map(|output| output.chars().collect()).collect(),
        }
    }

    /// The programs for these rows, of at most `bits_max`. `budget` is the work that may still be done.
    pub fn program(&self, rows: &[usize], bits_max: f32, budget: &mut usize) -> Option<Program> {
        let (outputs, copies): (Vec<&[char]>, _) =
            (rows.iter().map(|row| &self.outputs[*row][..]).collect(), self.copies.view(rows));
        let mut graph = Graph::default();
        *budget = budget.saturating_sub(VIEW_WORK);
        let [start, end] =
            [vec![0; rows.len()], outputs.iter().map(|own| own.len()).collect()].map(|own| graph.node(own));
        graph.reached[start] = 0.0;
        // Bits are not negative, so they are in the order of their binary form.
        let (mut queue, mut visited) = (BinaryHeap::from([Reverse((0, start))]), BTreeSet::new());
        while let Some(Reverse((_, from))) = queue.pop() {
            if graph.reached[from] > bits_max.min(graph.reached[end]) + SLACK_BITS
                || visited.len() == NODES_MAX
                || *budget == 0
            {
                break;
            }
            if from == end || !visited.insert(from) {
                continue;
            }
            let rests: Vec<&[char]> =
                outputs.iter().zip(&graph.nodes[from]).map(|(output, at)| &output[*at..]).collect();
            let fixed = rests[0].first().filter(|own| rests.iter().all(|rest| rest.first() == Some(own)));
            let fixed =
                fixed.map(|own| Step { atom: Atom::Fixed(*own), bits: fixed_bits(*own), lengths: vec![1; rows.len()] });
            let mut steps = Vec::from_iter(fixed);
            let work = copies.steps(&rests, &mut steps);
            self.numbers.steps(rows, &rests, &mut steps);
            self.moments.steps(rows, &rests, &mut steps);
            *budget = budget.saturating_sub(NODE_WORK + work + STEP_WORK * steps.len());
            for (lengths, atoms) in grouped(steps.into_iter().map(|step| (step.lengths, (step.atom, step.bits)))) {
                let to = graph.node(graph.nodes[from].iter().zip(lengths).map(|(at, length)| at + length).collect());
                let atoms = Ways::new(atoms)?;
                if graph.reached[from] + atoms.bits() < graph.reached[to] {
                    graph.reached[to] = graph.reached[from] + atoms.bits();
                    queue.push(Reverse((graph.reached[to].to_bits(), to)));
                }
                graph.links.push(Link { from, to, atoms });
            }
        }
        graph.finish(end, &outputs).filter(|program| program.bits <= bits_max)
    }
}

impl Program {
    fn best(&self) -> impl Iterator<Item = &Atom> {
        self.best.iter().map(|link| self.links[*link].atoms.best())
    }

    /// An example shows only which of a few words is copied, so a long way to say where proves little.
    pub fn copies_by_luck(&self, examples: usize) -> bool {
        let atoms =
            self.best.iter().map(|link| &self.links[*link].atoms).filter(|own| matches!(own.best(), Atom::Copy(_)));
        atoms.map(Ways::bits).any(|bits| bits > COPY_BITS + COPY_BITS_AN_EXAMPLE * examples as f32)
    }

    /// Whether its shortest path reads a number, and whether a date or a time.
    pub fn parses(&self) -> [bool; 2] {
        [self.best().any(|own| matches!(own, Atom::Number(_))), self.best().any(|own| matches!(own, Atom::Moment(_)))]
    }

    /// The bits of its fixed characters. Every further example confirms those.
    pub fn fixed_bits(&self) -> f32 {
        self.best().map(|atom| if let Atom::Fixed(own) = atom { fixed_bits(*own) } else { 0.0 }).sum()
    }

    pub fn only_reads_moments(&self) -> bool {
        self.best().all(|own| matches!(own, Atom::Fixed(_) | Atom::Moment(_)))
    }

    /// Its shortest path, but for where the pieces are taken from.
    pub fn outline(&self) -> String {
        let of = |atom: &Atom| if let Atom::Fixed(own) = atom { *own } else { '\0' };
        let mut outline: Vec<char> = self.best().map(of).collect();
        outline.dedup();
        outline.into_iter().collect()
    }

    /// Each answer with the share of the programs that give it.
    pub fn results(&self, input: &mut Input) -> Shares<String> {
        // For each node: the weight of all paths to it, and that of each beginning. Weights are over the shortest's.
        let mut nodes = BTreeMap::from([(0, (0.0, 1.0, Shares::from([(String::new(), 1.0)])))]);
        for links in self.links.chunk_by(|a, b| a.from == b.from) {
            let Some((bits, total, beginnings)) = nodes.remove(&links[0].from) else { continue };
            let mut beginnings = Vec::from_iter(beginnings);
            beginnings.sort_by(|a, b| b.1.total_cmp(&a.1));
            beginnings.truncate(BEGINNINGS_MAX);
            for link in links {
                let own_bits: f32 = bits + link.atoms.bits();
                let (scale, all, next) = nodes.entry(link.to).or_insert((own_bits, 0.0, Shares::new()));
                let own = weight(own_bits - *scale);
                *all += total * own;
                for (piece, share) in link.atoms.shares(|atom| atom.results(input)) {
                    for (beginning, before) in &beginnings {
                        *next.entry(format!("{beginning}{piece}")).or_default() += before * own * share;
                    }
                }
            }
        }
        let (_, total, answers) = nodes.remove(&self.end).unwrap_or_default();
        answers.into_iter().map(|(answer, weight)| (answer, weight / total)).collect()
    }

    pub fn describe(&self, classes: &[Class]) -> String {
        let atoms: Vec<&Atom> = self.best().collect();
        let part = |run: &[&Atom]| match run[0] {
            Atom::Copy(stretch) => stretch.describe(classes),
            Atom::Number(computed) => computed.describe(),
            Atom::Moment(formatted) => formatted.describe(),
            Atom::Fixed(_) => format!(
                "{:?}",
                run.iter()
                    .filter_map(|own| if let Atom::Fixed(own) = own { Some(own) } else { None })
                    .collect::<String>()
            ),
        };
        atoms
            .chunk_by(|a, b| matches!((a, b), (Atom::Fixed(_), Atom::Fixed(_))))
            .map(part)
            .collect::<Vec<_>>()
            .join(" + ")
    }
}

impl Program {
    /// The fixed texts that any of its paths writes.
    pub fn constants(&self) -> Vec<String> {
        let (mut runs, mut all) = (BTreeMap::<usize, String>::new(), Vec::new());
        for link in &self.links {
            for (atom, _) in link.atoms.all() {
                match atom {
                    Atom::Fixed(character) => {
                        let run = format!("{}{character}", runs.get(&link.from).map_or("", String::as_str));
                        runs.insert(link.to, run);
                    }
                    Atom::Copy(stretch) => all.extend(stretch.constant()),
                    Atom::Moment(formatted) => all.extend(formatted.constants()),
                    Atom::Number(_) => {}
                }
            }
        }
        all.into_iter().chain(runs.into_values()).collect()
    }
}
