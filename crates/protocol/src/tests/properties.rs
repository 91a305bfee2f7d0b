use super::*;
use crate::{Dialect, Failure, StoredResponse, chat};
use fastrand::Rng;
use habitus_method::Output;

#[test]
fn a_translated_request_reads_as_the_same_conversation() {
    let mut random = Rng::with_seed(1);
    for _ in 0..300 {
        let request = samples::chat_request(&mut random);
        let expected = incoming(Face::Chat, &request).conversation.unwrap();
        for face in [Face::Messages, Face::OllamaChat] {
            let there = sent(Face::Chat, &request, face);
            assert_eq!(incoming(face, &there).conversation.as_ref(), Ok(&expected), "{there}");
            let back = sent(face, &there, Face::Chat);
            assert_eq!(chat::conversation(&back).unwrap(), expected);
            assert_eq!((chat::sampling(&back), chat::stops(&back)), (chat::sampling(&request), chat::stops(&request)));
        }
    }
}

fn streamed(writer: &mut Writer, reply: &Reply) -> Vec<Value> {
    let (mut stream, mut so_far) = (writer.opening(), Reply::default());
    for character in reply.reasoning.chars() {
        so_far.reasoning.push(character);
        stream += &writer.progress(&so_far);
    }
    for character in reply.text.chars() {
        so_far.text.push(character);
        so_far.logprobs.extend(reply.logprobs.get(so_far.logprobs.len()).cloned());
        stream += &writer.progress(&so_far);
    }
    pieces(&(stream + &writer.closing(reply)))
}

#[test]
fn a_reply_is_the_same_streamed_or_whole_on_every_face() {
    let mut random = Rng::with_seed(2);
    let gist = |reply: &Reply| {
        (reply.output(), reply.text.clone(), reply.reasoning.clone(), reply.finish_reason().to_owned(), reply.usage)
    };
    for _ in 0..150 {
        let reply = samples::reply(&mut random);
        for face in FACES {
            let mut writer = Writer::new(&incoming(face, &greeting(face)));
            let (whole, events) = (pieces(&writer.whole(&reply)), streamed(&mut writer, &reply));
            for read in [gathered(face, &whole), gathered(face, &events)] {
                assert_eq!((gist(&read), read.model.as_str()), (gist(&reply), "m"), "{face:?}");
                if face.dialect() != Dialect::Ollama {
                    assert_eq!((read.id.as_str(), read.cached_tokens), (writer.id(), reply.cached_tokens));
                }
                assert!(face == Face::Messages || read.logprobs == reply.logprobs, "{face:?}");
                assert_eq!(read.response, writer.response_object(&reply));
            }
            let last = events.iter().position(|event| face.is_last_event(event));
            assert_eq!(last, (face != Face::Chat).then(|| events.len() - 1));
            assert!(!events.iter().chain(&whole).any(|piece| face.error_in(piece)));
        }
    }
}

#[test]
fn a_local_answer_bills_nothing_and_a_failure_is_an_error_on_every_face() {
    for face in FACES {
        let (local, mut writer) =
            (Reply::from(Output::written("Hello")), Writer::new(&incoming(face, &greeting(face))));
        assert_eq!(gathered(face, &[written(face, &local)]).usage, Some((0, 0)));
        assert_eq!(gathered(face, &streamed(&mut writer, &local)).usage, Some((0, 0)));
        assert!(face.error_in(&pieces(&writer.failure(&Failure::new(502, "Gone")))[0]));
        let failed = Reply { finish: Some("error".to_owned()), ..local };
        assert!(
            face.error_in(pieces(&writer.closing(&failed)).last().unwrap())
                && writer.response_object(&failed).is_none()
        );
    }
    let line = written(Face::OllamaChat, &Output::written("Hello").into());
    assert!(["total_duration", "eval_duration", "prompt_eval_duration"].iter().all(|name| line[name] != 0));
}

#[test]
fn odd_json_causes_no_panic() {
    let mut random = Rng::with_seed(3);
    for round in 0..1_500 {
        let (face, mut chat) = (FACES[round % FACES.len()], samples::chat_request(&mut random));
        chat["model"] =
            (*random.choice(&["gemini-3", "deepseek", "mistral", "claude-opus-4-5", "gpt-5"]).unwrap()).into();
        let reply = samples::reply(&mut random);
        let mut body = match face {
            Face::Responses => json!({"input": written(face, &reply)["output"], "text": {}, "reasoning": {}}),
            Face::OllamaGenerate => greeting(face),
            _ => sent(Face::Chat, &chat, face),
        };
        let mut events = Value::from(streamed(&mut Writer::new(&incoming(face, &greeting(face))), &reply));
        for _ in 0..random.usize(1..6) {
            samples::scramble(&mut body, &mut random);
            samples::scramble(&mut events, &mut random);
        }
        let reply = gathered(face, crate::items(&events));
        let _ = (reply.output(), Failure::of_backend(400, "No", body.to_string().as_bytes()).param());
        let Ok(request) = Incoming::new(face, body.clone()) else { continue };
        let _ = (Writer::new(&request).whole(&reply), Writer::new(&request).closing(&reply));
        StoredResponse::new(&request, body.clone()).input_page(false, None, 20);
        let changes = Changes {
            model: None,
            logprobs: true,
            ollama_settings: Some(&json!({"options": {"num_ctx": 1}})),
            without: &[],
        };
        for to in FACES {
            if let Ok(bytes) = request.outgoing(to, &guidance(random.usize(..6)), &changes) {
                exact::parse(&bytes).unwrap();
            }
        }
    }
}
