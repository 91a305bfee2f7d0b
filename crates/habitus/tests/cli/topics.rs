//! Everyday questions with answers in prose, from which no method can be learned.

use crate::harness::{Row, row};

fn rows(pairs: &[(&str, &str)]) -> Vec<Row> {
    pairs.iter().map(|(request, answer)| row(request, answer)).collect()
}

pub fn baking() -> Vec<Row> {
    rows(&[
        ("How long should bread dough rise?", "Until it has doubled."),
        ("Why is my bread so dense?", "The yeast may be old."),
        ("Which flour is best for bread?", "Strong white flour."),
        ("Can I freeze bread dough?", "Yes, after its first rise."),
        ("How hot should the oven be for a loaf of bread?", "Very hot, and lower it later."),
        ("How do I get a crisp crust on my bread?", "Bake it with steam."),
        ("Does bread dough need sugar?", "It does not."),
        ("How can I tell that the bread is baked?", "It sounds hollow."),
        ("Why did my sourdough bread not rise?", "The starter was weak."),
        ("Should I knead bread dough by hand?", "You can, for ten minutes."),
        ("How do I keep a baked loaf of bread fresh?", "Wrap it in linen."),
    ])
}

pub fn cycling() -> Vec<Row> {
    rows(&[
        ("How do I fix a flat bike tyre?", "Patch the tube."),
        ("Why does my bike chain slip?", "It is worn."),
        ("How often should I oil my bike chain?", "After each wet ride."),
        ("Why do my bike brakes squeal?", "The pads are dirty."),
        ("How high should my bike saddle be?", "Level with your hip."),
        ("My bike gears keep jumping, what now?", "Tighten the cable."),
    ])
}

pub const ON_BAKING: &str = "Why does my bread dough stick?";
pub const ON_CYCLING: &str = "Why does my bike chain rattle?";
