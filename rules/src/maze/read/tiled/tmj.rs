//! A map in JSON. What is checked while it is parsed gets its line and column from the parser.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::layer::{Layer, Stored};
use super::map::{self, Map, Object};
use crate::maze::board::Tile;
use crate::maze::read::error::TiledError;
use crate::maze::size::Size;
use crate::problem::Problem;
use crate::text::{self, clip};

/// Each takes far more memory than its two braces.
const MAX_RECORDS: usize = 500_000;

#[derive(Deserialize)]
struct File<'a> {
    #[serde(default, rename = "infinite", deserialize_with = "finite")]
    _finite: (),
    #[serde(default, rename = "orientation", deserialize_with = "orthogonal")]
    _orthogonal: (),
    #[serde(deserialize_with = "rows")]
    height: usize,
    #[serde(deserialize_with = "columns")]
    width: usize,
    #[serde(default)]
    tilewidth: f64,
    #[serde(default)]
    tileheight: f64,
    #[serde(default)]
    tilesets: Vec<TileSet>,
    #[serde(borrow)]
    layers: Vec<AnyLayer<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct TileSet {
    firstgid: u32,
    tiles: Vec<Item>,
}

/// A tile of a set, or an object.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Item {
    id: u32,
    r#type: String,
    /// Tiled 1.9 alone calls the type so.
    class: String,
    name: String,
    gid: Option<u32>,
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

/// A layer of tiles, of objects or of other layers.
#[derive(Default, Deserialize)]
#[serde(default)]
struct AnyLayer<'a> {
    #[serde(borrow)]
    name: Cow<'a, str>,
    visible: Option<bool>,
    offsetx: f64,
    offsety: f64,
    compression: String,
    data: Option<Data>,
    objects: Vec<Item>,
    #[serde(borrow)]
    layers: Vec<AnyLayer<'a>>,
}

enum Data {
    Numbers(Vec<u32>),
    Base64(String),
}

pub fn read(source: &str) -> Result<Map, Problem<TiledError>> {
    if source.matches('{').nth(MAX_RECORDS).is_some() {
        let (limit, what) = (MAX_RECORDS, "layers, objects and other records");
        return Err(Problem::new(TiledError::TooLarge { limit, what }));
    }
    let file: File = serde_json::from_str(source).map_err(|error| explain(&error))?;
    let size = Size::clamped(file.height, file.width);
    let (mut layers, mut objects) = (Vec::new(), Vec::new());
    flatten(
        AnyLayer {
            layers: file.layers,
            ..AnyLayer::default()
        },
        &mut layers,
        &mut objects,
    );
    map::check_layer_count(layers.len(), size).map_err(Problem::new)?;
    Ok(Map {
        size,
        tile_size: [file.tilewidth, file.tileheight],
        meanings: meanings(&file.tilesets),
        layers: (layers.into_iter())
            .map(|layer| unpack(layer, size, source))
            .collect::<Result<_, _>>()?,
        objects,
    })
}

/// Takes the layers of tiles and the objects out of their groups.
fn flatten<'a>(all: AnyLayer<'a>, of_tiles: &mut Vec<AnyLayer<'a>>, objects: &mut Vec<Object>) {
    let mut waiting = vec![all];
    while let Some(mut layer) = waiting.pop() {
        for mut inner in layer.layers.drain(..).rev() {
            inner.offsetx += layer.offsetx;
            inner.offsety += layer.offsety;
            inner.visible = layer.visible.filter(|visible| !visible).or(inner.visible);
            waiting.push(inner);
        }
        objects.extend(layer.objects.iter().map(|item| {
            let place = [item.x + layer.offsetx, item.y + layer.offsety];
            let labels = [item.r#type.as_str(), &item.class, &item.name];
            Object::new(labels, place, [item.width, item.height], item.gid.is_some())
        }));
        if layer.data.is_some() {
            of_tiles.push(layer);
        }
    }
}

fn unpack(mut layer: AnyLayer, size: Size, source: &str) -> Result<Layer, Problem<TiledError>> {
    // A name with an escape in it is a copy, so the file's start stands for its place.
    let offset = match layer.name {
        Cow::Borrowed(name) if !name.is_empty() => text::offset_of(source, name),
        _ => 0,
    };
    let stored = match &mut layer.data {
        Some(Data::Base64(text)) => Stored::Base64 {
            text,
            compression: &layer.compression,
        },
        Some(Data::Numbers(numbers)) => Stored::Numbers(std::mem::take(numbers)),
        None => Stored::Numbers(Vec::new()),
    };
    Ok(Layer {
        tiles: (stored.unpack(&layer.name, size))
            .map_err(|cause| Problem::at_offset(source, offset, cause))?,
        name: layer.name.into_owned(),
        offset,
        is_visible: layer.visible != Some(false),
    })
}

fn meanings(sets: &[TileSet]) -> BTreeMap<u32, Tile> {
    let tiles = sets
        .iter()
        .flat_map(|set| set.tiles.iter().map(|tile| (set.firstgid, tile)));
    let known = tiles.filter_map(|(first, tile)| {
        let meaning = map::meaning(&tile.r#type).or(map::meaning(&tile.class))?;
        Some((first.saturating_add(tile.id), meaning))
    });
    known.collect()
}

fn explain(error: &serde_json::Error) -> Problem<TiledError> {
    let (line, column) = (error.line(), error.column());
    let reason = error
        .to_string()
        .replace(&format!(" at line {line} column {column}"), "");
    let cause = if !error.is_data() {
        format!("this is not well-formed JSON: {reason}")
    } else if reason.starts_with("invalid") {
        // The parser quotes the whole of a wrong value.
        clip(&reason)
    } else {
        reason
    };
    Problem::at(line.max(1), column.max(1), TiledError::Json(cause))
}

fn finite<'de, D: Deserializer<'de>>(value: D) -> Result<(), D::Error> {
    match bool::deserialize(value)? {
        true => Err(Error::custom(TiledError::Infinite)),
        false => Ok(()),
    }
}

fn orthogonal<'de, D: Deserializer<'de>>(value: D) -> Result<(), D::Error> {
    map::check_orientation(&String::deserialize(value)?).map_err(Error::custom)
}

fn rows<'de, D: Deserializer<'de>>(value: D) -> Result<usize, D::Error> {
    let size = Size::parse(&f64::deserialize(value)?.to_string(), "2");
    size.map(Size::rows).map_err(Error::custom)
}

fn columns<'de, D: Deserializer<'de>>(value: D) -> Result<usize, D::Error> {
    let size = Size::parse("2", &f64::deserialize(value)?.to_string());
    size.map(Size::cols).map_err(Error::custom)
}

// An untagged enum would first keep each of millions of tiles as a general value.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        value.deserialize_any(DataVisitor)
    }
}

struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("tiles")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Data, E> {
        Ok(Data::Base64(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Data, A::Error> {
        Vec::deserialize(serde::de::value::SeqAccessDeserializer::new(list)).map(Data::Numbers)
    }
}
