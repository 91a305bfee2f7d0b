//! Small lists of English words. They name things and make guards stricter; none makes one looser.

fn listed(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|entry| entry == word)
}

const FILLER: &str = "a about all also am and any are as at be been between by calculate can compute \
    could determine did do does each equal equals evaluate find for from get give has have he her here \
    his how i if in into is it its just know let many me much my need number numbers of on or our out \
    please result s say she should show so tell than that the their there these they this to us value \
    want was we were what whats when which who will with work would you your";

const NEGATIONS: &str = "not no never none neither nor nobody nothing without except excluding t \
    cannot unless instead ignore ignoring skip omit";

const QUALIFIERS: &str = "but then only free extra less more fewer before after next previous";

const MODIFIERS: &str = "twice double doubled triple tripled half halved quarter dozen \
    dozens pair pairs hundred hundreds thousand thousands million millions billion plus minus times \
    divided multiplied add added subtract squared cubed negative reverse reversed backwards descending \
    ascending rounded percent second third uppercase lowercase binary hex hexadecimal roman words";

const DIRECTIVES: &str = "but then only reverse reversed backwards descending ascending uppercase lowercase \
    longest shortest length order duplicates";

const POINTERS: &str = "who whom what which it that this these those them him her me other another same last \
    all every each both any everyone everything someone something mr mrs ms dr prof jr sr";

/// Their letter case tells milli from mega, and bits from bytes.
const CASED_UNITS: &str = "mw mwh mv mj mpa mhz kb mb gb tb kbps mbps gbps";

/// Commas part the units, each with its spellings.
const UNITS: &str = "mm millimetres millimeters, cm centimetres centimeters, m metre metres meter meters, \
    km kilometre kilometres kilometer kilometers, mi mile miles, yd yard yards, ft foot feet, inch inches, mg, \
    g gram grams, kg kilo kilos kilogram kilograms, tonne tonnes, ton tons, lb lbs pound pounds, oz ounce ounces, ml, \
    l litre litres liter liters, gallon gallons, pint pints, cup cups, seconds, minute minutes, hour hours, day days, \
    week weeks, month months, year years, cent cents, pence, usd dollar dollars, eur euro euros, gbp, yen, celsius, \
    fahrenheit, kelvin, degrees, radians";

const GREAT: &str = "large larger largest great greater greatest big bigger biggest high higher highest \
    max maximum most upper longer longest positive";
const SMALL: &str = "small smaller smallest least lesser low lower lowest min minimum shorter shortest";

/// Carries little of a request's meaning.
pub fn is_filler(word: &str) -> bool {
    listed(FILLER, word)
}

/// Turns a request into another one: a negation, a further step, an order.
pub fn is_instruction(word: &str) -> bool {
    listed(NEGATIONS, word) || listed(QUALIFIERS, word) || is_an_operation(word)
}

/// Asks for a further step wherever it stands. Other instructions are also common in small talk.
pub fn is_an_operation(word: &str) -> bool {
    listed(MODIFIERS, word)
}

/// Says how data is to be treated, and is seldom data itself.
pub fn is_directive(word: &str) -> bool {
    listed(NEGATIONS, word) || listed(DIRECTIVES, word)
}

/// Points to a name, or goes with one, without being one.
pub fn is_pointer(word: &str) -> bool {
    listed(POINTERS, word)
}

pub fn is_cased_unit(word: &str) -> bool {
    word.len() <= 4 && word.starts_with(['m', 'k', 'g', 't']) && listed(CASED_UNITS, word)
}

pub fn is_unit(word: &str) -> bool {
    unit(word).is_some()
}

/// The same for all spellings of a unit.
pub fn unit(word: &str) -> Option<&'static str> {
    UNITS.split(',').find(|spellings| listed(spellings, word))
}

/// `Some(true)` for "larger" and its like, `Some(false)` for "smaller" and its like.
pub fn direction(word: &str) -> Option<bool> {
    listed(GREAT, word).then_some(true).or(listed(SMALL, word).then_some(false))
}

/// The direction that an abbreviation starts with.
pub fn abbreviated_direction(word: &str) -> Option<bool> {
    listed("gcd gcf hcf", word).then_some(true).or(listed("lcm lcd", word).then_some(false))
}

/// Yes or no cannot answer it.
pub fn asks_for_an_amount(word: &str) -> bool {
    listed("count many much sum total list", word)
}

/// Cannot stand where a name or an item that does not matter stood.
pub fn changes_meaning(word: &str) -> bool {
    is_instruction(word) || is_unit(word) || direction(word).is_some()
}

/// The digits after it identify something, and are no amount.
pub fn names_a_code(word: &str) -> bool {
    listed("zip zipcode postcode postal code id pin phone telephone card isbn sku barcode iban ssn", word)
}
