//! A map in XML.

use std::collections::BTreeMap;
use std::str::FromStr;

use roxmltree::Node;

use super::layer::{Layer, Stored};
use super::map::{self, Map, Object};
use crate::maze::board::Tile;
use crate::maze::read::error::TiledError;
use crate::maze::size::Size;
use crate::problem::Problem;
use crate::text::{self, clip};
use crate::xml::{self, Limits};

/// Enough for 1,024 by 1,024 tiles with an element and a line break for each.
const MAX_NODES: usize = 2_200_000;

type Outcome<T> = Result<T, Problem<TiledError>>;

/// What a layer has from the groups that it is in.
#[derive(Clone, Copy)]
struct Setting {
    is_visible: bool,
    shift: [f64; 2],
}

pub fn read(source: &str) -> Outcome<Map> {
    // Early versions of Tiled wrote a DOCTYPE, but no entity, which can make a small file huge.
    let limits = Limits {
        allows_doctype: !source.contains("<!ENTITY"),
        nodes: MAX_NODES,
    };
    let document = xml::parse(source, limits).map_err(|problem| problem.map(TiledError::Xml))?;
    let root = document.root_element();
    if word(root, "infinite") == "1" {
        return Err(at_attribute(root, "infinite", TiledError::Infinite));
    }
    (root
        .attribute("orientation")
        .map_or(Ok(()), map::check_orientation))
    .map_err(|cause| at_attribute(root, "orientation", cause))?;
    let size_error = |name| move |cause| at_attribute(root, name, TiledError::Size(cause));
    Size::parse(word(root, "height"), "2").map_err(size_error("height"))?;
    let size =
        Size::parse(word(root, "height"), word(root, "width")).map_err(size_error("width"))?;
    let layers = root.descendants().filter(|node| node.has_tag_name("layer"));
    map::check_layer_count(layers.count(), size).map_err(|cause| at(root, cause))?;

    let mut map = Map {
        size,
        tile_size: pair(root, ["tilewidth", "tileheight"])?,
        meanings: meanings(root)?,
        layers: Vec::new(),
        objects: Vec::new(),
    };
    let mut waiting = vec![(
        root,
        Setting {
            is_visible: true,
            shift: [0.0; 2],
        },
    )];
    while let Some((node, outer)) = waiting.pop() {
        let [right, down] = pair(node, ["offsetx", "offsety"])?;
        let setting = Setting {
            is_visible: outer.is_visible && word(node, "visible") != "0",
            shift: [outer.shift[0] + right, outer.shift[1] + down],
        };
        match node.tag_name().name() {
            "map" | "group" | "objectgroup" => {
                let inside = node.children().rev().filter(Node::is_element);
                waiting.extend(inside.map(|child| (child, setting)));
            }
            "layer" => map.layers.push(layer(node, setting, size)?),
            "object" => map.objects.push(object(node, setting)?),
            _ => {}
        }
    }
    Ok(map)
}

fn meanings(root: Node) -> Outcome<BTreeMap<u32, Tile>> {
    let mut meanings = BTreeMap::new();
    for set in children(root, "tileset") {
        let first: u32 = number(set, "firstgid")?;
        for tile in children(set, "tile") {
            // Tiled 1.9 alone calls it `class`.
            let labels = [word(tile, "type"), word(tile, "class")];
            if let Some(meaning) = labels.into_iter().find_map(map::meaning) {
                meanings.insert(first.saturating_add(number(tile, "id")?), meaning);
            }
        }
    }
    Ok(meanings)
}

fn layer(node: Node, setting: Setting, size: Size) -> Outcome<Layer> {
    let data = children(node, "data").next().unwrap_or(node);
    let text = data.text().unwrap_or_default();
    let stored = match word(data, "encoding") {
        "csv" => Stored::Numbers(listed(data, text, size)?),
        "base64" => Stored::Base64 {
            text,
            compression: word(data, "compression"),
        },
        "" => Stored::Numbers(
            children(data, "tile")
                .map(|tile| number(tile, "gid"))
                .collect::<Outcome<_>>()?,
        ),
        other => {
            return Err(at_attribute(
                data,
                "encoding",
                TiledError::Storage(clip(other)),
            ));
        }
    };
    let name = word(node, "name");
    Ok(Layer {
        name: name.to_owned(),
        offset: node.range().start,
        is_visible: setting.is_visible,
        tiles: stored.unpack(name, size).map_err(|cause| at(data, cause))?,
    })
}

fn listed(data: Node, text: &str, size: Size) -> Outcome<Vec<u32>> {
    let words = text
        .split([',', '\n'])
        .map(str::trim)
        .filter(|word| !word.is_empty());
    let tiles = words.take(size.tiles() + 1).map(|word| {
        word.parse().map_err(|_| {
            let start = data.first_child().unwrap_or(data).range().start;
            let cause = TiledError::Number {
                what: "gid",
                found: clip(word),
            };
            let source = data.document().input_text();
            Problem::at_offset(source, start + text::offset_of(text, word), cause)
        })
    });
    tiles.collect()
}

fn object(node: Node, Setting { shift, .. }: Setting) -> Outcome<Object> {
    let [x, y] = pair(node, ["x", "y"])?;
    Ok(Object::new(
        ["type", "class", "name"].map(|name| word(node, name)),
        [x + shift[0], y + shift[1]],
        pair(node, ["width", "height"])?,
        node.has_attribute("gid"),
    ))
}

fn children<'a, 'input>(
    node: Node<'a, 'input>,
    name: &'static str,
) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children()
        .filter(move |child| child.has_tag_name(name))
}

fn word<'a>(node: Node<'a, '_>, name: &str) -> &'a str {
    node.attribute(name).unwrap_or_default()
}

/// Tiled leaves out a number that is 0.
fn number<T: FromStr + Default>(node: Node, what: &'static str) -> Outcome<T> {
    let Some(found) = node.attribute(what) else {
        return Ok(T::default());
    };
    (found.trim().parse()).map_err(|_| {
        at_attribute(
            node,
            what,
            TiledError::Number {
                what,
                found: clip(found),
            },
        )
    })
}

fn pair(node: Node, [first, second]: [&'static str; 2]) -> Outcome<[f64; 2]> {
    Ok([number(node, first)?, number(node, second)?])
}

fn at(node: Node, cause: TiledError) -> Problem<TiledError> {
    Problem::at_offset(node.document().input_text(), node.range().start, cause)
}

fn at_attribute(node: Node, name: &str, cause: TiledError) -> Problem<TiledError> {
    let place = node
        .attribute_node(name)
        .map_or(node.range(), |found| found.range());
    Problem::at_offset(node.document().input_text(), place.start, cause)
}
