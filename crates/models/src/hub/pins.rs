//! The revisions of the default models, so that every installation runs the same files.

pub struct Pin {
    model: &'static str,
    pub revision: &'static str,
    /// Each file that is read, with its SHA-256. Any other counts as absent.
    files: &'static [(&'static str, &'static str)],
}

/// A new pin for the embedder makes every mind embed its texts again.
const PINS: [Pin; 3] = [
    Pin {
        model: crate::DEFAULT_RERANKER,
        revision: "233902d25c440f23af6f7d6e94d2946bac0bee0a",
        files: &[
            ("config.json", "380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc"),
            ("model.safetensors", "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae"),
            ("tokenizer.json", "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66"),
        ],
    },
    Pin {
        model: crate::DEFAULT_EMBEDDER,
        revision: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        files: &[
            ("config.json", "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"),
            ("model.safetensors", "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"),
            ("sentence_bert_config.json", "fc1993fde0a95c24ec6c022539d41cf6e2f7c9721e5415d6fb6897472a9cd4b7"),
            ("tokenizer.json", "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037"),
        ],
    },
    Pin {
        model: crate::DEFAULT_MODEL,
        revision: "31b70e2e869a7173562077fd711b654946d38674",
        files: &[
            ("config.json", "994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea"),
            ("generation_config.json", "87b916edaaab66b3899b9d0dd0752727dff6666686da0504d89ae0a6e055a013"),
            ("model.safetensors", "f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8"),
            ("tokenizer.json", "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c"),
            ("tokenizer_config.json", "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df"),
        ],
    },
];

impl Pin {
    pub fn of(model: &str) -> Option<&'static Self> {
        PINS.iter().find(|pin| pin.model == model)
    }
}

pub fn pinned_sha256(model: &str, file: &str) -> Option<&'static str> {
    Pin::of(model)?.files.iter().find(|(own, _)| *own == file).map(|(_, sha256)| *sha256)
}
