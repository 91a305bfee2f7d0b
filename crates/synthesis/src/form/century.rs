//! Years that a request gives in two digits and the answer in four. The examples show the century only nearby.

use crate::template::Answered;
use crate::template::codes::digit_runs;
use habitus_text::existence::YEARS;

/// The examples' century is trusted for this many years before and after them.
const REACH: i32 = 20;

fn completed<'a>(request: &'a str, answer: &'a str) -> impl Iterator<Item = i32> + 'a {
    let years = digit_runs(answer).filter(|run| [4, 8].contains(&run.len())).map(|run| &run[..4]);
    let short = years.filter(|year| request.contains(&year[2..]) && !request.contains(year));
    short.filter_map(|year| year.parse().ok()).filter(|year| YEARS.contains(&i128::from(*year)))
}

/// The first and the last such year, if most examples have one. A few may by chance.
pub fn seen(examples: &[Answered]) -> Option<[i32; 2]> {
    let of = |example: &Answered| Some(completed(example.fillings.first()?.source, example.output).collect());
    let years: Vec<Vec<i32>> = examples.iter().filter_map(of).filter(|years: &Vec<i32>| !years.is_empty()).collect();
    let range = [*years.iter().flatten().min()?, *years.iter().flatten().max()?];
    (years.len() * 4 >= examples.len() * 3).then_some(range)
}

pub fn is_unsure([first, last]: [i32; 2], request: &str, answer: &str) -> bool {
    completed(request, answer).any(|year| year + REACH < first || year - REACH > last)
}
