use super::*;

fn hear_after(before: Option<&str>, message: &str) -> Heard {
    super::hear(message, &Setting { before: before.map(str::to_owned), ..Setting::default() })
}

fn hear(message: &str) -> Heard {
    hear_after(None, message)
}

#[test]
fn a_correction_is_kept_whole_in_any_wording() {
    let spoken = Setting { has_a_subject: true, ..Setting::default() };
    for said in [
        "The plumber cancelled.",
        "Broke my wrist. That is tennis done for me",
        "Tom's not vegan anymore",
        "no wait, Thursday",
        "Der Klempner hat abgesagt.",
    ] {
        let heard = super::hear(said, &spoken);
        assert_eq!((heard.facts, heard.follows_on), (vec![said.to_owned()], true));
    }
}

#[test]
fn only_a_plain_yes_consents() {
    assert_eq!(["Yes.", "yes please", "ja bitte"].map(consents), [Some(true); 3]);
    for other in [
        "no",
        "no, keep it",
        "yes, leave that",
        "Yes, but not the first",
        "ja, lass es",
        "yes but not the old one, that has to stay where it is for now",
        "What?",
        "thanks",
    ] {
        assert_ne!(consents(other), Some(true), "{other}");
    }
}

#[test]
fn lasting_statements_are_picked_up() {
    for fact in ["The ladder is in the shed.", "i play chess", "Anna lives in Leeds", "I sowed the peas two days ago."]
    {
        assert_eq!(hear(fact).facts, [fact]);
    }
    assert_eq!(hear("My kayak is green. What goes with that?").facts, ["My kayak is green."]);
    assert_eq!(hear("Please remember that the bins go out on Thursday").facts, ["the bins go out on Thursday"]);
}

#[test]
fn questions_orders_problems_and_chatter_hold_no_facts() {
    let messages = [
        "What colour is my kayak?",
        "where is the ladder",
        "Suggest a hobby.",
        "Translate: The cat is on the mat.",
        "I have 3 apples and eat one. How many are left?",
        "Tom is taller than Sue. Who is shorter?",
        "Suppose my car is red.",
        "If the door is open, close it.",
        "I want a poem about rain.",
        "That is wrong.",
        "I am looking for a recipe.",
        "The answer is 42.",
        "You are a pirate.",
        "Remember to call Sam.",
        "Write a story. The hero is a fox.",
        "I have a question.",
        "Do you remember my name?",
        "Thanks!",
    ];
    for message in messages {
        assert_eq!(hear(message).facts, [""; 0], "{message}");
    }
}

#[test]
fn words_that_may_be_someone_elses_are_not_picked_up() {
    let messages = [
        "My cousin texted me this. I live in Porto now.",
        "My cousin sent a postcard. I live in Porto now.",
        "My cousin called. I live in Porto now.",
        "Look what Ines has to say. I live in Porto now.",
        "Meine Cousine schreibt. I live in Porto now.",
        "The message is from Ines. I live in Porto now.",
        "I got this today. The key is in the car.",
        "Ines: Hello. I live in Porto now.",
        "I live in Porto now. That was my cousin.",
        "I live in Porto now. Love, Ines",
        "I live in Porto now. What should I reply?",
        "I live in Porto now, writes Ines.",
        "I live in Porto now - Ines",
        "'I live in Porto now.'",
        "«I am well. I live in Porto now. I play chess.»",
        "> I live in Porto now.",
    ];
    for message in messages {
        assert_eq!(hear(message).facts, [""; 0], "{message}");
    }
    assert_eq!(hear_after(Some("I will paste my cousin's letter."), "I live in Porto.").facts, [""; 0]);
    assert_eq!(hear_after(Some("Suggest a hobby."), "I live in Porto.").facts.len(), 1);
    assert_eq!(hear("Hi! I live in Ghent. It is lovely. My sister lives in Porto.").facts.len(), 2);
    assert_eq!(hear("My email is ada@example.org").facts.len(), 1);
}

#[test]
fn only_a_question_about_the_mind_asks_for_its_diary() {
    assert_eq!(hear("What was changed today?").intent, Intent::Recount(0, 0));
    assert_eq!(hear("what did you learn yesterday").intent, Intent::Recount(1, 1));
    for other in ["What changed in Python today?", "What did I do today?", "What's today?"] {
        assert_eq!(hear(other).intent, Intent::Question, "{other}");
    }
}
