//! The parts of Home Assistant's prompt that are data: its devices, and the satellite that spoke.

/// What stands for the list of devices in a context.
pub(crate) const DEVICES: &str = "{devices}\n";
/// Home Assistant's lines about the satellite that spoke, or the lack of one.
const IN_ROOM: &str = "You are in area ";
const IN_NO_ROOM: &str = "When a user asks to turn on all devices of a specific type";
const NO_TIMERS: &str = "This device is not able to start timers.";

/// The satellite's room and floor, and the rest of the line.
pub fn satellite(line: &str) -> Option<(&str, Option<&str>, &str)> {
    let rest = line.strip_prefix(IN_ROOM)?;
    let (place, rest) = rest.split_at(rest.find(" and all ").or(rest.find('.')).unwrap_or(rest.trim_end().len()));
    Some(match place.strip_suffix(')').and_then(|place| place.split_once(" (floor ")) {
        Some((room, floor)) => (room, Some(floor), rest),
        None => (place, None, rest),
    })
}

/// The instructions without what tells one satellite from another.
pub fn mask_room(text: &str) -> String {
    let masked = |line: &str| match satellite(line) {
        Some((.., rest)) => format!("{{room}}{}", rest.split_once('.').map_or(rest, |(_, after)| after)),
        None if line.starts_with(IN_NO_ROOM) => {
            format!("{{room}}{}", line.split_once('.').map_or("", |(_, after)| after))
        }
        None => line.to_owned(),
    };
    text.split('\n').filter(|line| !line.starts_with(NO_TIMERS)).map(masked).collect::<Vec<_>>().join("\n")
}

/// Home Assistant lists each device as a block that opens with `- names:`.
pub fn mask_devices(text: &str) -> String {
    let (mut masked, mut is_in_list) = (String::new(), false);
    for line in text.split_inclusive('\n') {
        let was_in_list = is_in_list;
        is_in_list = line.starts_with("- names:") || is_in_list && line.starts_with(' ');
        masked += match (was_in_list, is_in_list) {
            (_, false) => line,
            (false, true) => DEVICES,
            (true, true) => "",
        };
    }
    masked.truncate(masked.trim_end().len());
    masked
}

/// The lines of the instructions that list devices.
pub fn device_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut is_in_list = false;
    text.lines().filter(move |line| {
        is_in_list = line.starts_with("- names:") || is_in_list && line.starts_with(' ');
        is_in_list
    })
}

/// One block of that list: each field's name and its YAML scalar, with wrapped lines joined. An item of a YAML
/// sequence is a field of its own, whose name ends in a dash.
#[derive(Default)]
pub struct ListedDevice(Vec<(String, String)>);

fn is_unclosed(scalar: &str) -> bool {
    match scalar.chars().next() {
        Some('\'') => scalar.matches('\'').count() % 2 == 1,
        Some('"') => scalar.replace("\\\\", "").replace("\\\"", "").matches('"').count() == 1,
        _ => false,
    }
}

/// The text between double quotes.
fn unescaped(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text.chars());
    while let Some(character) = rest.next() {
        let escape = if character == '\\' { rest.next() } else { None };
        let mut coded = |digits| {
            u32::from_str_radix(&rest.by_ref().take(digits).collect::<String>(), 16).ok().and_then(char::from_u32)
        };
        plain.extend(match escape {
            None => Some(character),
            Some('x') => coded(2),
            Some('u') => coded(4),
            Some('U') => coded(8),
            Some('n' | 't' | '_') => Some(' '),
            itself => itself,
        });
    }
    plain
}

impl ListedDevice {
    /// One that is known by its entity id, whose second half is an alias.
    pub fn entity(id: &str, name: &str) -> Self {
        let (domain, slug) = id.split_once('.').unwrap_or_default();
        let fields = [("names", name), ("names", &slug.replace('_', " ")), ("domain", domain), ("entity_id", id)];
        Self(fields.map(|(field, value)| (field.to_owned(), value.to_owned())).into())
    }

    fn add_line(&mut self, line: &str) {
        let is_a_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let field =
            line.split_once(':').filter(|(name, rest)| is_a_name(name) && (rest.is_empty() || rest.starts_with(' ')));
        match (self.0.last_mut(), field) {
            (Some((_, scalar)), _) if is_unclosed(scalar) => {
                match scalar.strip_suffix('\\').filter(|_| scalar.starts_with('"')) {
                    Some(start) => *scalar = format!("{start}{line}"),
                    None => *scalar += &format!(" {line}"),
                }
            }
            (_, Some((name, rest))) => self.0.push((name.to_owned(), rest.trim().to_owned())),
            (Some((name, scalar)), None) => {
                match line.strip_prefix("- ").filter(|_| scalar.is_empty() || name.ends_with('-')) {
                    Some(item) => {
                        let name = format!("{}-", name.trim_end_matches('-'));
                        self.0.push((name, item.to_owned()));
                    }
                    None => *scalar += &format!(" {line}"),
                }
            }
            (None, None) => {}
        }
    }

    /// Home Assistant writes a name and its aliases as one text, with commas between.
    pub fn items(&self, field: &str) -> Vec<String> {
        let plain = |scalar: &str| {
            let inside = |open: char, close: char| scalar.strip_prefix(open)?.strip_suffix(close);
            (inside('\'', '\'').map(|text| text.replace("''", "'")))
                .or_else(|| inside('"', '"').map(unescaped))
                .unwrap_or_else(|| inside('[', ']').unwrap_or(scalar).to_owned())
        };
        let own = self.0.iter().filter(|(name, _)| name.trim_end_matches('-') == field);
        let texts: Vec<String> = own.map(|(_, scalar)| plain(scalar.trim())).collect();
        texts
            .iter()
            .flat_map(|text| text.split(", "))
            .map(str::trim)
            .filter(|item| !item.is_empty())
            .map(str::to_owned)
            .collect()
    }
}

pub fn listed_devices(text: &str) -> Vec<ListedDevice> {
    let mut devices = Vec::<ListedDevice>::new();
    for line in device_lines(text) {
        let first = line.strip_prefix("- ");
        devices.extend(first.map(|_| ListedDevice::default()));
        devices.last_mut().into_iter().for_each(|device| device.add_line(first.unwrap_or(line).trim()));
    }
    devices
}

/// Whether a line of that list says what a device is called, what it is or where, and nothing of its state.
pub fn identifies_a_device(line: &str) -> bool {
    let line = line.trim_start_matches(['-', ' ']);
    ["names:", "domain:", "areas:", "floors:", "device_class:"].iter().any(|name| line.starts_with(name))
        || line.trim_end() == "attributes:"
}

/// The lines that [`mask_room`] changes.
pub fn room_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| line.starts_with(IN_ROOM) || line.starts_with(IN_NO_ROOM) || line.starts_with(NO_TIMERS))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_in_every_style_that_yaml_writes() {
        for names in [
            "Tom's Tür, Side\n    entrance",
            "'Tom''s Tür,\n    Side entrance'",
            "\"Tom's T\\xFCr, Side\\\n    \\ entrance\"",
            "[Tom's Tür, Side entrance]",
            "\n  - Tom's Tür\n  - 'Side entrance'",
        ] {
            let devices =
                listed_devices(&format!("Devices:\n- names: {names}\n  domain: lock\n- names: Fan\nBe brief."));
            assert_eq!(devices[0].items("names"), ["Tom's Tür", "Side entrance"], "{names}");
            assert_eq!((devices.len(), devices[0].items("domain").concat()), (2, "lock".to_owned()));
        }
        let tricky = listed_devices("- names: 'Gate, my\n    domain: light'\n  domain: cover");
        assert_eq!(tricky[0].items("domain"), ["cover"]);
    }

    #[test]
    fn every_satellite_has_the_same_instructions() {
        let from = |line: &str| mask_room(&format!("Be brief.\n{line}\nUse tools."));
        let kitchen = "You are in area Kitchen (floor Ground) and all generic commands should target this area.";
        let nowhere = format!("{IN_NO_ROOM}, ask the user to specify an area.\n{NO_TIMERS}");
        assert_eq!(from(kitchen), from("You are in area Hall and all generic commands should target this area."));
        assert_eq!(from(kitchen), from(&nowhere));
        assert_eq!(from(kitchen), from(&format!("{nowhere} Tell the user so.")));
        assert_ne!(from(kitchen), from(&format!("{kitchen} Never use the oven.")));
        assert_eq!(satellite(kitchen).map(|(room, floor, _)| (room, floor)), Some(("Kitchen", Some("Ground"))));
    }
}
