//! The parts of Home Assistant's prompt that are data: its devices, and the satellite that spoke.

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
    text.split('\n').filter(|line| *line != NO_TIMERS).map(masked).collect::<Vec<_>>().join("\n")
}

/// Home Assistant lists each device as a block that opens with `- names:`.
pub fn mask_devices(text: &str) -> String {
    let (mut masked, mut is_in_list) = (String::new(), false);
    for line in text.split_inclusive('\n') {
        let was_in_list = is_in_list;
        is_in_list = line.starts_with("- names:") || is_in_list && line.starts_with(' ');
        masked += match (was_in_list, is_in_list) {
            (_, false) => line,
            (false, true) => "{devices}\n",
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

/// Whether a line of that list says what a device is called, what it is or where, and nothing of its state.
pub fn identifies_a_device(line: &str) -> bool {
    let line = line.trim_start_matches(['-', ' ']);
    ["names:", "domain:", "areas:", "floors:", "device_class:"].iter().any(|name| line.starts_with(name))
        || line.trim_end() == "attributes:"
}

/// The lines that [`mask_room`] changes.
pub fn room_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| line.starts_with(IN_ROOM) || line.starts_with(IN_NO_ROOM) || *line == NO_TIMERS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_satellite_has_the_same_instructions() {
        let from = |line: &str| mask_room(&format!("Be brief.\n{line}\nUse tools."));
        let kitchen = "You are in area Kitchen (floor Ground) and all generic commands should target this area.";
        let nowhere = format!("{IN_NO_ROOM}, ask the user to specify an area.\n{NO_TIMERS}");
        assert_eq!(from(kitchen), from("You are in area Hall and all generic commands should target this area."));
        assert_eq!(from(kitchen), from(&nowhere));
        assert_ne!(from(kitchen), from(&format!("{kitchen} Never use the oven.")));
        assert_eq!(satellite(kitchen).map(|(room, floor, _)| (room, floor)), Some(("Kitchen", Some("Ground"))));
    }
}
