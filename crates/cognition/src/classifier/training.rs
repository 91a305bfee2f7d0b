//! What the training of both halves needs. The build uses it too.

/// The labels of a file, and its examples. A line `[label]` stands above the examples that have it.
pub fn labelled(file: &str) -> (Vec<&str>, Vec<(usize, &str)>) {
    let (mut labels, mut examples, mut current) = (Vec::new(), Vec::new(), 0);
    for line in file.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
            Some(label) => {
                current = labels.iter().position(|own| *own == label).unwrap_or(labels.len());
                labels.extend((current == labels.len()).then_some(label));
            }
            None => examples.push((current, line)),
        }
    }
    (labels, examples)
}

pub fn softmax(scores: &mut [f32]) {
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = libm::expf(*score - highest));
    let sum: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= sum);
}
