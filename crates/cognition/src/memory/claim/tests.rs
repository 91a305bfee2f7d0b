use super::{Claim, Relation};

fn relation(earlier: &str, later: &str) -> Relation {
    match (Claim::of_statement(earlier), Claim::of_statement(later)) {
        (Some(earlier), Some(later)) if earlier.topic() == later.topic() => later.relation(&earlier),
        _ => Relation::Compatible,
    }
}

#[track_caller]
fn assert_all(expected: Relation, pairs: &str) {
    let pairs = pairs.lines().filter_map(|line| line.trim().split_once(" / "));
    let shown = |(earlier, later)| {
        format!("{earlier} / {later}\n  {:?}\n  {:?}", Claim::of_statement(earlier), Claim::of_statement(later))
    };
    let failed: Vec<String> =
        pairs.filter(|(earlier, later)| relation(earlier, later) != expected).map(shown).collect();
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}

#[test]
fn a_plain_change_excludes_the_earlier_statement() {
    assert_all(
        Relation::Excludes,
        "The ladder is in the shed. / I moved the ladder to the attic.
        The ladder is in the shed. / the ladder's in the attic now
        The ladder is in the shed. / We moved the ladder from the shed to the garage on 2025-03-08.
        The ladder is in the shed. / The ladder has been moved to the loft.
        The ladder is in the shed. / The ladder is no longer in the shed.
        The ladder is in the shed. / The ladder is in the attic, not the shed.
        The spare key is under the mat. / I put the spare key in the kitchen drawer.
        We keep the torch in the car. / The torch is next to the fuse box.
        My car is parked on level 2. / I parked the car on level 5.
        I live in Leeds. / I moved to York.
        I live in Leeds. / We've moved to York.
        My sister Anna lives in Leeds. / My sister Anna moved to Porto.
        I work at Acme. / I now work for Globex.
        I work as a nurse. / I work as a teacher.
        My dentist is Dr. Patel. / My new dentist is Dr. Okafor.
        My dentist is Dr. Patel. / Dr. Okafor is my dentist now.
        The wifi password is tulip42. / I changed the wifi password to Daisy7.
        The wifi password is tulip. / The wifi password is Tulip.
        Wifi password: tulip / Update: the wifi password is daisy
        The gate code is 4821. / The gate code changed to 9930.
        My phone number is 555-0101. / My phone number is 555-0199.
        My kayak is green. / I painted my kayak dark red.
        My kayak is green. / The colour of my kayak is red.
        My favourite colour is blue. / My favourite colour is green.
        My favorite food is pizza. / My favorite food is now green curry.
        The boat is called Quillwort. / We renamed the boat Sundew.
        The boat is called Quillwort. / The boat's name is Sundew.
        The bins go out on Thursday. / The bins go out on Friday.
        Recycling is collected on Monday. / Recycling is collected on Tuesday now.
        The meeting is at 3pm. / The meeting moved to 4 pm.
        The meeting is on Monday. / I moved the meeting to Friday.
        The shop opens at 9. / The shop opens at 10.
        The hose is 25 m long. / The hose is 30m long.
        Box 3 weighs 3 kg. / Box 3 weighs 5 kg.
        The rent is $900. / The rent rose to $950.
        The thermostat is set to 20 degrees. / I set the thermostat to 18.
        I have two cats. / I have 3 cats.
        I am 34 years old. / I'm 35 years old.
        I play the cello. / I no longer play the cello.
        I play the cello. / I stopped playing the cello.
        I like tea. / I don't like tea anymore.
        Tom eats meat. / Tom doesn't eat meat.
        I drive a Golf. / I drive a Polo now.
        My car is a Golf. / My car is a Polo.
        The back door is locked. / The back door is unlocked.
        The boiler is broken. / The boiler is fixed.",
    );
}

#[test]
fn statements_that_can_both_be_true_both_stay() {
    assert_all(
        Relation::Compatible,
        "I play the cello. / I play chess.
        I play the cello. / I play chess now.
        I play the cello. / I don't play chess.
        I like tea. / I like coffee.
        I have a cat. / I have a dog.
        I have 2 cats. / I have 3 dogs.
        I swim on Monday. / I swim on Friday.
        I drive a Golf. / I drive a van.
        Tom is allergic to nuts. / Tom is allergic to cats.
        Tom takes bus 12. / Tom takes bus 14.
        Anna is my sister. / Anna is a nurse.
        My sister is Anna. / My sister is Beth.
        Anna lives in Leeds. / Anna is in Rome.
        Anna is in Rome. / Anna is in love.
        Anna is on the parish committee. / Anna is in the choir.
        My dentist is Dr. Patel. / My dentist is Irish.
        My dentist is Dr. Patel. / My dentist is gentle.
        My kayak is green. / My kayak is 4 m long.
        My kayak is green. / My kayak is in the garage.
        My kayak is green. / Anna's kayak is red.
        The hose is 25 m long. / The hose is 2 cm wide.
        The ladder is in the shed. / The hose is in the attic.
        The ladder is in the shed. / The small ladder is in the attic.
        The ladder is in the shed. / The ladder was in the attic.
        The ladder is in the shed. / The ladder might be in the attic.
        The ladder is in the shed. / I will move the ladder to the attic.
        The ladder is in the shed. / I want to move the ladder to the attic.
        The ladder is in the shed. / I did not move the ladder to the attic.
        The ladder is in the shed. / Is the ladder in the attic?
        The ladder is in the shed. / A ladder is in the attic.
        The ladder is in the shed and the saw is in the van. / The ladder is in the attic.
        The meeting is at 3pm. / The meeting is in room 4.
        The meeting is at 3pm. / The meeting is on Friday.
        The shop opens at 9 on Monday. / The shop opens at 10 on Sunday.
        The shop is closed on Monday. / The shop is closed on Sunday.
        Parking costs $5 for 2 hours. / Parking costs $8 for 4 hours.
        Box 3 weighs 3 kg. / Box 4 weighs 4 kg.
        Shelf 3 holds 3 jars. / Shelf 3 holds 2 tins.
        Box A is in the loft. / Box B is in the cellar.
        The wifi password is tulip42. / The wifi password is on the fridge.
        The wifi password is tulip42. / The guest wifi password is daisy7.
        I paid $30 for fuel. / I paid $45 for fuel.
        Cabin: The key is under the mat. / Office: The key is at reception.
        The fern keeps getting eaten by slugs. / The rose keeps getting eaten by aphids.
        I keep bees in the orchard. / I keep bees on the roof.
        Anna keeps her key in a drawer. / Tom keeps his key in the car.
        It is in the shed. / It is in the attic.",
    );
}

#[test]
fn other_words_for_one_claim_are_the_same() {
    assert_all(
        Relation::Same,
        "The ladder is in the shed. / the ladder's in the shed
        I have two cats. / We have 2 cats.
        The back door is shut. / The back door closed.",
    );
}
