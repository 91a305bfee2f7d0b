//! habitus learns checked procedures from examples, and answers without a language model.
