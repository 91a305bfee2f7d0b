//! Customers' messages with their queues. A model wrote the sentences and labelled them.

use crate::harness::{Row, row};

pub const QUEUES: [(&str, [&str; 6]); 3] = [
    (
        "billing",
        [
            "I was charged twice",
            "the invoice shows the wrong amount",
            "my payment was declined",
            "there is an extra fee on my bill",
            "I want a refund of that charge",
            "the price on my invoice is too high",
        ],
    ),
    (
        "delivery",
        [
            "my parcel has not arrived",
            "the courier left the box in the rain",
            "the tracking page shows nothing",
            "the package went to another address",
            "my delivery is a week late",
            "the driver never came with my parcel",
        ],
    ),
    (
        "account",
        [
            "I forgot my password",
            "I cannot log in",
            "my profile has the wrong email",
            "the login code never works",
            "I am locked out of my account",
            "I need to change my username",
        ],
    ),
];
const OPENINGS: [&str; 7] =
    ["Hello,", "Good morning,", "Sorry to bother you, but", "Hi team,", "Oh dear,", "Listen,", "Quick one:"];
const CLOSINGS: [&str; 9] = [
    "Can you help?",
    "Thanks a lot.",
    "This is annoying.",
    "Please advise.",
    "What should I do?",
    "Kind regards, Maya.",
    "Write back soon.",
    "I hope you can sort it out.",
    "Cheers from Lisbon.",
];

/// Each number up to 1,134 has another message.
pub fn message(number: usize) -> Row {
    let (queue, complaints) = QUEUES[number % 3];
    let (complaint, rest) = (complaints[number / 3 % 6], number / 18);
    row(
        format!("{} {complaint}. {}", OPENINGS[(rest + number % 18) % 7], CLOSINGS[(rest + number % 18 / 2) % 9]),
        queue,
    )
}

pub fn messages(numbers: std::ops::Range<usize>) -> Vec<Row> {
    numbers.map(message).collect()
}
