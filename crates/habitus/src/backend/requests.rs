//! The vector of a request. Its cost is bounded, however long the request is.

use anyhow::Result;
use habitus_cognition::spaces::gist;
use habitus_learners::EMBEDDED_WHOLE_BYTES;
use habitus_models::Embedder;

/// Of each end of a long request, where its instruction and its question usually are.
const END_TOKENS: usize = 15;
const END_BYTES: usize = 8 * END_TOKENS;

/// Whether the request is long, and what is read of it.
fn excerpt(request: &str) -> (bool, String) {
    if request.len() <= EMBEDDED_WHOLE_BYTES {
        return (false, gist(request));
    }
    let text = request.trim();
    let start = &text[..text.floor_char_boundary(END_BYTES)];
    let end = &text[text.ceil_char_boundary(text.len().saturating_sub(END_BYTES)).max(start.len())..];
    (true, gist(&format!("{start} {end}")))
}

pub fn embed(embedder: &Embedder, requests: &[String]) -> Result<Vec<Vec<f32>>> {
    let excerpts: Vec<_> = requests.iter().map(|request| excerpt(request)).collect();
    // Requests that differ only in their numbers are embedded once.
    let mut distinct: Vec<_> = excerpts.iter().collect();
    distinct.sort_unstable();
    distinct.dedup();
    let texts: Vec<&str> = distinct.iter().map(|(_, text)| text.as_str()).collect();
    let (short, long) = texts.split_at(distinct.partition_point(|(is_long, _)| !is_long));
    let mut vectors = embedder.embed_whole(short)?;
    vectors.extend(embedder.embed_ends(long, END_TOKENS)?);
    Ok(excerpts.iter().map(|excerpt| vectors[distinct.partition_point(|own| *own < excerpt)].clone()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_is_read_whole_up_to_the_limit_and_then_by_its_ends() {
        let filler = "Ça va très bien, et il fait beau à Zürich. ";
        let text = |[start, middle, end]: [&str; 3], times: usize| {
            format!("{start} {0}{middle} {0}{end}", filler.repeat(times))
        };
        let embedder = Embedder::load(habitus_models::DEFAULT_EMBEDDER).unwrap();
        let same = ["Sum up 12 lines.", "Cats", "Why?"];
        let others = [["Sum up 7 lines.", "Cats", "Why?"], [same[0], "Dogs", "Why?"], [same[0], "Cats", "Who?"]];
        let requests =
            [same].iter().chain(&others).flat_map(|own| [text(*own, 10), text(*own, 600)]).collect::<Vec<_>>();
        let vectors = embed(&embedder, &requests).unwrap();
        let are_the_same = |length: usize| [1, 2, 3].map(|other| vectors[2 * other + length] == vectors[length]);
        assert_eq!([are_the_same(0), are_the_same(1)], [[true, false, false], [true, true, false]]);
        assert_eq!(excerpt(&format!("{}é", " ".repeat(2000))).1, "é ");
    }
}
