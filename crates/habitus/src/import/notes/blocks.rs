//! Takes plain text and Markdown apart into headings and lines of text, each with its line's number.

use super::dates::dated_line;
use habitus_cognition::memory::claim::Claim;
use habitus_text::tidy;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// A longer line may have been wrapped.
const WRAPPED_BYTES_MIN: usize = 50;
const NEVER_LAST: [&str; 16] =
    ["the", "a", "an", "of", "to", "and", "or", "but", "with", "from", "is", "are", "my", "our", "their", "at"];

/// The level of a line that ends in a colon, below those of headings.
pub const LEAD_IN: usize = 7;

pub enum Block {
    Heading(usize, String),
    /// The date of the whole file.
    Date(String),
    Text(String),
    Quote(String),
}

/// A line goes on from the one before if that stops in mid-sentence.
fn continues(before: &str, line: &str) -> bool {
    let goes_on = line.starts_with(char::is_lowercase) && !before.starts_with(char::is_lowercase);
    let ends_a_sentence = line.ends_with(['.', '!', '?']);
    let dangles = before.ends_with(',') || before.rsplit(' ').next().is_some_and(|last| NEVER_LAST.contains(&last));
    let stands_alone =
        |line: &str| dated_line(line).is_ok_and(|dated| dated.is_some()) || super::speakers::label(line).is_some();
    let is_a_date = dated_line(before).is_ok_and(|dated| dated.is_some_and(|(_, rest)| rest.is_empty()));
    !before.ends_with(['.', '!', '?', ':'])
        && !is_a_date
        && !stands_alone(line)
        && (dangles || goes_on && (ends_a_sentence || before.len() >= WRAPPED_BYTES_MIN))
}

fn push_line(blocks: &mut Vec<(usize, Block)>, number: usize, line: &str, may_continue: bool) {
    match blocks.last_mut() {
        _ if !line.contains(char::is_alphanumeric) => {}
        _ if line.starts_with("> ") => blocks.push((number, Block::Quote(line[2..].trim().to_owned()))),
        Some((_, Block::Text(before))) if may_continue && continues(before, line) => *before += &format!(" {line}"),
        _ if line.ends_with(':') => {
            blocks.push((number, Block::Heading(LEAD_IN, line.trim_end_matches(':').to_owned())))
        }
        _ => blocks.push((number, Block::Text(line.to_owned()))),
    }
}

pub fn plain_blocks(text: &str) -> Vec<(usize, Block)> {
    let (lines, mut blocks): (Vec<&str>, _) = (text.lines().map(tidy::trim).collect(), Vec::new());
    for (at, line) in lines.iter().enumerate() {
        let next = lines.get(at + 1).copied().unwrap_or("x");
        let is_set_off =
            next.len() > 2 && next.chars().all(|c| "=-".contains(c)) || blocks.is_empty() && next.is_empty();
        let is_a_title = is_set_off
            && !line.is_empty()
            && !line.ends_with('.')
            && dated_line(line).is_ok_and(|dated| dated.is_none())
            && Claim::of_statement(line).is_none()
            && lines[at + 1..].iter().any(|line| !line.is_empty());
        let numbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
        let item = line.strip_prefix(['-', '*', '•', '+']).or(numbered.strip_prefix(['.', ')']));
        let item = item.filter(|rest| rest.starts_with(char::is_whitespace)).map(str::trim_start);
        match line.trim_start_matches('#').strip_prefix(' ').filter(|_| line.starts_with('#')) {
            Some(heading) => blocks.push((at + 1, Block::Heading(line.len() - heading.len() - 1, heading.to_owned()))),
            None if is_a_title => blocks.push((at + 1, Block::Heading(0, (*line).to_owned()))),
            None => push_line(
                &mut blocks,
                at + 1,
                item.unwrap_or(line),
                item.is_none() && at > 0 && !lines[at - 1].is_empty(),
            ),
        }
    }
    blocks
}

pub fn markdown_blocks(text: &str) -> Vec<(usize, Block)> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let starts: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let (mut blocks, mut words, mut cells, mut header) = (Vec::new(), String::new(), Vec::new(), Vec::new());
    let (mut is_skipped, mut is_within, mut quote_starts) = (false, false, Vec::new());
    for (event, span) in Parser::new_ext(text, options).into_offset_iter() {
        let line = starts.partition_point(|at| *at < span.start) + 1;
        let mut take = || std::mem::take(&mut words).trim().to_owned();
        match event {
            Event::Start(Tag::CodeBlock(_) | Tag::Strikethrough | Tag::Image { .. }) => is_skipped = true,
            Event::End(TagEnd::CodeBlock | TagEnd::Strikethrough | TagEnd::Image) => is_skipped = false,
            Event::End(TagEnd::MetadataBlock(_)) => {
                let date = take().lines().find_map(|line| {
                    Some(line.to_lowercase().strip_prefix("date:")?.trim().trim_matches(['"', '\'']).to_uppercase())
                });
                blocks.extend(date.map(|date| (line, Block::Date(date))));
            }
            Event::End(TagEnd::Heading(level)) => blocks.push((line, Block::Heading(level as usize, take()))),
            Event::Start(Tag::BlockQuote(_)) => quote_starts.push(blocks.len()),
            Event::End(TagEnd::BlockQuote(_)) => {
                for (_, block) in &mut blocks[quote_starts.pop().unwrap_or_default()..] {
                    if let Block::Text(text) = block {
                        *block = Block::Quote(std::mem::take(text));
                    }
                }
            }
            Event::End(TagEnd::TableCell) => cells.push(take()),
            Event::End(TagEnd::TableHead) => header = std::mem::take(&mut cells),
            Event::End(TagEnd::TableRow) => {
                let row: Vec<String> = std::mem::take(&mut cells);
                let filled = row.iter().zip(&header).skip(1).filter(|(cell, _)| !cell.is_empty());
                blocks.extend(filled.map(|(cell, name)| (line, Block::Text(format!("{}: {name}: {cell}", row[0])))));
            }
            Event::SoftBreak
            | Event::HardBreak
            | Event::Start(Tag::List(_))
            | Event::End(TagEnd::Paragraph | TagEnd::Item) => {
                push_line(&mut blocks, line, &take(), is_within);
                is_within = matches!(event, Event::SoftBreak);
            }
            // Stars inside a word, as in a password or a product, are no emphasis.
            Event::Start(Tag::Emphasis | Tag::Strong) | Event::End(TagEnd::Emphasis | TagEnd::Strong)
                if !is_skipped
                    && (text[..span.start].ends_with(char::is_alphanumeric)
                        || text[span.end..].starts_with(char::is_alphanumeric))
                    && !text[span.clone()].contains(' ') =>
            {
                let is_strong = matches!(event, Event::Start(Tag::Strong) | Event::End(TagEnd::Strong));
                words += &text[span.start..][..1 + usize::from(is_strong)];
            }
            Event::TaskListMarker(false) => words += "To do: ",
            Event::Text(piece) | Event::Code(piece) | Event::InlineHtml(piece) if !is_skipped => words += &piece,
            _ => {}
        }
    }
    blocks
}
