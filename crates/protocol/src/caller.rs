//! What a request says of its end user, and of being stored.

use crate::{Incoming, items};
use serde_json::Value;

/// A longer one is data that a client has put in the wrong field, and names nobody.
const NAME_BYTES_MAX: usize = 512;

fn name(value: &Value) -> Option<String> {
    match value {
        Value::String(name) => Some(name.clone()),
        Value::Number(id) => Some(id.to_string()),
        // Open WebUI sends its whole record of the user.
        Value::Object(user) => name(user.get("id")?),
        _ => None,
    }
}

impl Incoming {
    /// Every name that it gives its end user, after one from a header. Each is a single line.
    pub fn end_user(&self, from_a_header: Option<&str>) -> Vec<String> {
        let (body, turns) = (&*self.body, items(self.body.get("messages").unwrap_or(&self.body["input"])));
        let speaker = turns.iter().rfind(|turn| turn["role"] == "user").map(|turn| &turn["name"]);
        let fields =
            [&body["safety_identifier"], &body["user"], &body["metadata"]["user_id"]].into_iter().chain(speaker);
        let mut names = Vec::new();
        for given in from_a_header.map(str::to_owned).into_iter().chain(fields.filter_map(name)) {
            let given = given.trim().replace(['\n', '\r'], " ");
            if (1..=NAME_BYTES_MAX).contains(&given.len()) && !names.contains(&given) {
                names.push(given);
            }
        }
        names
    }

    pub fn may_be_stored(&self) -> bool {
        self.body["store"] != false
    }
}

#[cfg(test)]
mod tests {
    use crate::{Face, Incoming};
    use serde_json::{Value, json};

    fn names(mut fields: Value, speaker: Value, header: Option<&str>) -> Vec<String> {
        fields["messages"] = json!([{"role": "user", "name": "earlier", "content": "Hi"}, {"role": "user", "name": speaker, "content": "Hi"}]);
        Incoming::new(Face::Chat, fields).unwrap().end_user(header)
    }

    #[test]
    fn each_way_to_name_a_user_gives_the_same_name_and_two_names_both_count() {
        let ways = [
            json!({"user": "7"}),
            json!({"user": 7}),
            json!({"user": {"id": "7"}}),
            json!({"safety_identifier": " 7"}),
            json!({"metadata": {"user_id": "7"}, "user": "7"}),
        ];
        for fields in ways {
            assert_eq!(names(fields, Value::Null, None), ["7"]);
        }
        assert_eq!(names(json!({"user": "app"}), "Ann".into(), Some("u\n1")), ["u 1", "app", "Ann"]);
        assert!(names(json!({"user": " ", "metadata": "none"}), Value::Null, None).is_empty());
    }
}
