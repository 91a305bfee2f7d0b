//! A schema as a graph: which of its subschemas apply to which parts of a value.

use super::{TOO_COSTLY, UNREADABLE};
use jsonschema::{Draft, Registry};
use serde_json::{Map, Value};
use std::collections::{HashMap, HashSet};

const NODES_MAX: usize = 20_000;
/// What applies to one value, summed over all subschemas. The compiler may unfold as much.
const UNFOLDED_MAX: usize = 400_000;
/// Of subschemas that apply to the same value.
const NESTING_MAX: usize = 64;
const PATTERN_TEXT_MAX: usize = 128 << 10;
const BASE: &str = "json-schema:///";
/// Comparing this much of a list of constants or names counts as one step.
const BYTES_A_STEP: usize = 256;

#[derive(Default)]
pub struct Node {
    /// The steps that its own keywords take.
    pub steps: usize,
    /// Those that apply to the same value.
    pub in_place: Vec<usize>,
    pub properties: HashMap<String, usize>,
    /// Those that may apply to any property, and to its name.
    pub any_property: Vec<usize>,
    pub names: Vec<usize>,
    /// By the place of the item.
    pub leading_items: HashMap<usize, Vec<usize>>,
    pub any_item: Vec<usize>,
    /// How many patterns a string, or the name of each property, is matched with.
    pub patterns: usize,
    /// It has an `unevaluated` keyword, which goes over its other subschemas again.
    pub looks_back: bool,
    /// It is a reference and nothing more.
    pub is_alias: bool,
}

/// The root is the first node.
#[derive(Default)]
pub struct Outline {
    pub nodes: Vec<Node>,
    /// Of its different patterns.
    pub pattern_bytes: usize,
    pub may_backtrack: bool,
    /// What a reference means depends on the way to it.
    pub is_dynamic: bool,
}

/// Errs towards yes.
fn may_backtrack(pattern: &str) -> bool {
    let is_special =
        |pair: &[u8]| matches!(pair, [b'\\', b'1'..=b'9' | b'b' | b'B' | b'g' | b'k' | b'G' | b'K' | b'R']);
    pattern.replace("(?:", "").contains("(?")
        || ["++", "*+", "?+", "}+"].iter().any(|possessive| pattern.contains(possessive))
        || pattern.as_bytes().windows(2).any(is_special)
}

fn is_an_anchor(keywords: &Map<String, Value>) -> bool {
    keywords.contains_key("$dynamicAnchor") || keywords.contains_key("$recursiveAnchor")
}

fn listed(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn named(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// Fills in all of a node but its references. `number` gives each subschema its node.
fn node<'a>(keywords: &'a Map<String, Value>, mut number: impl FnMut(&'a Value) -> usize) -> Node {
    let mut node = Node { steps: 1, ..Node::default() };
    for (keyword, value) in keywords {
        node.looks_back |= keyword.starts_with("unevaluated");
        match keyword.as_str() {
            "allOf" | "anyOf" | "oneOf" | "not" | "if" | "then" | "else" => {
                node.in_place.extend(listed(value).iter().map(&mut number));
            }
            "dependentSchemas" | "dependencies" => {
                node.steps += value.to_string().len() / BYTES_A_STEP;
                node.in_place.extend(named(value).map(|(_, inner)| number(inner)));
            }
            "properties" => node.properties = named(value).map(|(name, inner)| (name.clone(), number(inner))).collect(),
            "patternProperties" => {
                node.patterns += named(value).count();
                node.any_property.extend(named(value).map(|(_, inner)| number(inner)));
            }
            "additionalProperties" | "unevaluatedProperties" => node.any_property.push(number(value)),
            "propertyNames" => node.names.push(number(value)),
            "prefixItems" | "items" if value.is_array() => {
                for (place, inner) in listed(value).iter().enumerate() {
                    node.leading_items.entry(place).or_default().push(number(inner));
                }
            }
            "items" | "additionalItems" | "unevaluatedItems" | "contains" => node.any_item.push(number(value)),
            "pattern" => node.patterns += 1,
            "enum" | "const" | "required" | "dependentRequired" => node.steps += value.to_string().len() / BYTES_A_STEP,
            _ => {}
        }
    }
    node.steps += node.properties.len() / 16;
    node
}

impl Outline {
    /// Refuses a schema that is too costly to compile, or that refers to anything outside itself.
    pub fn of(schema: &Value) -> Result<Self, &'static str> {
        let draft = Draft::default().detect(schema);
        // It has no retriever, so nothing is fetched.
        let registry = Registry::new().add(BASE, draft.create_resource_ref(schema));
        let registry = registry.and_then(|own| own.draft(draft).prepare()).map_err(|_| UNREADABLE)?;
        let base = registry.resolver(jsonschema::uri::from_str(BASE).map_err(|_| UNREADABLE)?);
        let base = base.in_subresource(draft.create_resource_ref(schema)).map_err(|_| UNREADABLE)?;

        let (mut outline, mut found) = (Self::default(), vec![(schema, base, draft)]);
        let mut numbers = HashMap::from([(std::ptr::from_ref(schema), 0)]);
        let (mut patterns, mut anchors, mut dynamic) = (HashSet::new(), Vec::new(), Vec::new());
        let mut crossings = HashSet::new();
        let (text, none) = (schema.to_string(), Map::new());
        let has_anchors = text.contains("$dynamicAnchor") || text.contains("$recursiveAnchor");
        while let Some((value, resolver, draft)) = found.get(outline.nodes.len()).cloned() {
            let (own, keywords) = (outline.nodes.len(), value.as_object().unwrap_or(&none));
            let mut number = |value, resolver, draft| {
                *numbers.entry(std::ptr::from_ref(value)).or_insert_with(|| {
                    found.push((value, resolver, draft));
                    found.len() - 1
                })
            };
            let mut is_readable = true;
            let mut within = |inner| {
                let draft = draft.detect(inner);
                let entered = resolver.in_subresource(draft.create_resource_ref(inner));
                is_readable &= entered.is_ok();
                number(inner, entered.unwrap_or_else(|_| resolver.clone()), draft)
            };
            let mut node = node(keywords, &mut within);
            // A dynamic reference may lead to a definition that nothing names.
            for definitions in ["$defs", "definitions"].into_iter().filter(|_| has_anchors) {
                named(&value[definitions]).for_each(|(_, inner)| _ = within(inner));
            }
            if !is_readable {
                return Err(UNREADABLE);
            }
            for keyword in ["$ref", "$dynamicRef", "$recursiveRef"] {
                let Some(reference) = value[keyword].as_str() else { continue };
                let (target, entered, draft) = resolver.lookup(reference).map_err(|_| UNREADABLE)?.into_inner();
                crossings.extend(Some((resolver.base_uri(), entered.base_uri())).filter(|(from, to)| from != to));
                node.in_place.push(number(target, entered, draft));
                node.is_alias = keyword == "$ref" && keywords.len() == 1;
                dynamic.extend((keyword != "$ref").then_some(own));
            }
            anchors.extend(is_an_anchor(keywords).then_some(own));
            patterns.extend(value["pattern"].as_str());
            patterns.extend(named(&value["patternProperties"]).map(|(pattern, _)| pattern.as_str()));
            outline.nodes.push(node);
            // A subschema is compiled once for each order in which `$id`s and dynamic anchors can be passed.
            let compiled = (1..=crossings.len() + anchors.len()).fold(found.len(), usize::saturating_mul);
            if found.len() > NODES_MAX || compiled > 2 * NODES_MAX {
                return Err(TOO_COSTLY);
            }
        }
        for own in dynamic {
            let targets = &mut outline.nodes[own].in_place;
            let others: Vec<usize> = anchors.iter().copied().filter(|anchor| !targets.contains(anchor)).collect();
            targets.extend(others);
        }
        outline.is_dynamic = !anchors.is_empty();
        outline.pattern_bytes = patterns.iter().map(|pattern| pattern.len()).sum();
        if outline.pattern_bytes > PATTERN_TEXT_MAX {
            return Err(TOO_COSTLY);
        }
        outline.may_backtrack = patterns.into_iter().any(may_backtrack);
        let mut left = UNFOLDED_MAX;
        (0..outline.nodes.len()).try_for_each(|node| outline.unfold(node, 0, &mut left)).ok_or(TOO_COSTLY)?;
        Ok(outline)
    }

    /// Goes over all that applies to one value. A circle ends at the limit of nesting.
    fn unfold(&self, node: usize, depth: usize, left: &mut usize) -> Option<()> {
        let Node { in_place, properties, .. } = &self.nodes[node];
        *left = left.checked_sub(1 + properties.len() / 16).filter(|_| depth <= NESTING_MAX)?;
        in_place.iter().try_for_each(|inner| self.unfold(*inner, depth + 1, left))
    }
}
