//! Each node's properties, read into what the layout needs.

use crate::tree::font::Lettering;
use crate::tree::kind::{Group, Kind};
use crate::tree::markup::values;
use crate::tree::model::{ROOT, Tree};
use crate::tree::skin::{Chrome, Skin};
use crate::tree::spec::Spec;
use std::collections::HashMap;

/// Where a class that we do not know is taken to hold things that are seen.
const SEEN_ROLES: [&str; 13] = [
    "", "children", "content", "items", "center", "top", "left", "right", "bottom", "scene",
    "root", "panes", "buttons",
];

pub fn of_tree(tree: &Tree, size: f64) -> Vec<Spec> {
    let nodes = tree.nodes();
    let mut specs: Vec<Spec> = Vec::with_capacity(nodes.len());
    let values = nodes.iter().filter(|node| node.kind == Kind::Other);
    let named =
        HashMap::<_, _>::from_iter(values.filter_map(|node| Some((node.id()?, &*node.element))));
    // Only a font that a style gives is handed down.
    let mut inherited: Vec<Lettering> = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        let parent = tree.parent(index);
        inherited.truncate(node.depth);
        let lettering = inherited.last().copied().unwrap_or(Lettering {
            size,
            ..Lettering::default()
        });
        let mut spec = Spec {
            skin: skin_of(tree, index, parent.map(|parent| specs[parent].skin)),
            span: [1; 2],
            lettering,
            ..Spec::default()
        };
        // A class that we do not know is most likely some sort of region.
        let kind = if node.kind == Kind::Other {
            Kind::Region
        } else {
            node.kind
        };
        let holder = parent.map_or(Kind::Other, |parent| nodes[parent].kind);
        let find = |name: &str| kind.property(name).or_else(|| holder.child_property(name));
        let mut style = None;
        for (property, setting) in values::settings(&node.element, find) {
            let name = setting
                .text
                .strip_prefix('$')
                .filter(|_| setting.is_reference);
            let defined =
                name.and_then(|name| values::value_of(&[*named.get(name)?], property.value));
            let setting = defined.unwrap_or(setting);
            match property.name {
                "style" => style = Some(setting.text),
                _ => (property.apply)(&mut spec, &setting.text),
            }
        }
        // A style wins over a property.
        style.inspect(|style| spec.set_style(style));
        spec.is_disabled |= parent.is_some_and(|parent| specs[parent].is_disabled);
        spec.hides_text &= node
            .element
            .children
            .iter()
            .any(|child| child.name == "graphic");
        // A ScrollPane sizes its content whatever that asks.
        spec.is_unmanaged &= parent.is_none_or(|it| specs[it].skin != Skin::Scroll);
        spec.wraps &= matches!(spec.skin, Skin::Text(_));
        if tree.is_plain() && parent == Some(ROOT) && kind.stretches() {
            spec.anchors = [[Some(0.0); 2]; 2];
        }
        spec.parses_mnemonics.get_or_insert(
            !tree.is_plain()
                && !matches!(spec.skin, Skin::Text(Chrome::Bare | Chrome::Link))
                && kind.property("mnemonicParsing").is_some(),
        );
        inherited.push(if node.is_container() {
            spec.lettering
        } else {
            lettering
        });
        specs.push(spec);
    }
    specs
}

fn skin_of(tree: &Tree, index: usize, outer: Option<Skin>) -> Skin {
    let node = &tree.nodes()[index];
    let (skin, Some(parent), Some(outer)) = (node.kind.row().skin, tree.parent(index), outer)
    else {
        return node.kind.row().skin;
    };
    let (holder, role) = (tree.nodes()[parent].kind, tree.role_of(index));
    let is_value = || {
        ["fx:value", "fx:constant", "fx:factory"]
            .iter()
            .any(|it| node.element.attribute(it).is_some())
    };
    let is_part = node.kind != Kind::Other && node.kind.row().group == Group::Part;
    let known = holder.row().roles.iter().find(|it| it.name == role);
    match outer {
        Skin::Unseen => outer,
        _ if node.element.is_inert() || node.kind == Kind::Other && is_value() => Skin::Unseen,
        Skin::Text(_) if role == "graphic" && !is_part => skin,
        Skin::Placeholder if SEEN_ROLES.contains(&role) && skin != Skin::Header => skin,
        Skin::Tabs | Skin::Table | Skin::MenuBar if known.is_some() => Skin::Header,
        Skin::Header if holder == Kind::TableColumn && known.is_some() => Skin::Header,
        _ if known.is_some_and(|role| role.parts.is_empty()) && !is_part => skin,
        _ => Skin::Unseen,
    }
}
