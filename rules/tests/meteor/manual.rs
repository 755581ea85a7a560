//! The reference in `docs/levels.md` is made from the readers' own schemas.

use std::collections::BTreeMap;
use std::fs;

use rules::meteor::Kind;
use rules::meteor::assets::{BACKGROUNDS, SHEETS, SOUNDS};
use rules::meteor::design::{Design, FieldInfo, Group, Manifest, Schema, Spawn, VariantInfo};

use crate::in_checkout;

fn manual() -> String {
    fs::read_to_string(in_checkout("docs/levels.md")).unwrap()
}

fn heading(type_name: &str) -> &str {
    match type_name {
        "Definition" => "Thing",
        "Design" => "Level",
        "Manifest" => "Pack",
        "Route" => "Path",
        "RouteEnd" => "End",
        "Spawn" => "Placement",
        other => other,
    }
}

fn values(schema: &Schema) -> String {
    match schema {
        Schema::Simple(Kind::Whole(least, 1_000_000)) => format!("whole, from {least}"),
        Schema::Simple(Kind::Whole(least, most)) => format!("whole, {least} to {most}"),
        Schema::Simple(Kind::Real(-1e6, _)) => "number".into(),
        Schema::Simple(Kind::Real(least, most)) => format!("{least} to {most}"),
        Schema::Simple(Kind::Flag) => "true, false".into(),
        Schema::Simple(_) => "text".into(),
        Schema::Span(kind) => values(&Schema::Simple(*kind)) + ", or a pair",
        Schema::Point => "(x, y)".into(),
        Schema::Filter => "thing or side".into(),
        Schema::List(item, _) => format!("list of {}", values(item)),
        Schema::Map(item) => format!("names to {}", values(item)),
        Schema::Group(name, _) | Schema::Choice(name, _) => {
            format!("[{0}](#{0})", heading(name).to_lowercase())
        }
        other => format!("{other:?}").to_lowercase(),
    }
}

fn table_of_fields(fields: &[FieldInfo]) -> String {
    let row = |field: &FieldInfo| {
        let default = match field.default {
            "" if field.is_required => "required".into(),
            "" => String::new(),
            default => format!("`{default}`"),
        };
        let (name, values, help) = (field.name, values(&(field.schema)()), field.help);
        format!("| `{name}` | {default} | {values} | {help} |\n")
    };
    let rows = String::from_iter(fields.iter().map(row));
    format!("| field | default | values | meaning |\n| --- | --- | --- | --- |\n{rows}")
}

fn table_of_variants(variants: &[VariantInfo]) -> String {
    let entry = |field: &FieldInfo| match field.default {
        "" if field.is_required => field.name.to_owned(),
        "" => format!("{}?", field.name),
        default => format!("{}: {default}", field.name),
    };
    let row = |variant: &VariantInfo| {
        let fields = Vec::from_iter(variant.fields.iter().map(entry)).join(", ");
        let form = match variant.fields.len() {
            _ if variant.is_plain => format!("*{}*", variant.fields[0].name),
            0 => format!("`{}`", variant.name),
            1..10 => format!("`{}({fields})`", variant.name),
            _ => format!("`{}(...)`", variant.name),
        };
        format!("| {form} | {} |\n", variant.help)
    };
    let rows = String::from_iter(variants.iter().map(row));
    format!("| write | meaning |\n| --- | --- |\n{rows}")
}

/// Adds the table of each type that can be written within `schema`.
fn add_tables(schema: Schema, tables: &mut BTreeMap<&'static str, String>) {
    let fields = match schema {
        Schema::List(item, _) | Schema::Map(item) => return add_tables(*item, tables),
        Schema::Group(name, fields) if !tables.contains_key(name) => {
            let shared = if name == "Wave" {
                Spawn::fields().len()
            } else {
                0
            };
            tables.insert(name, table_of_fields(&fields()[shared..]));
            fields()
        }
        Schema::Choice(name, variants) if !tables.contains_key(name) => {
            tables.insert(name, table_of_variants(&variants()));
            variants().into_iter().flat_map(|it| it.fields).collect()
        }
        _ => return,
    };
    (fields.iter()).for_each(|field| add_tables((field.schema)(), tables));
}

#[test]
fn the_manual_lists_all_that_a_design_can_say() {
    let (manual, mut tables) = (manual(), BTreeMap::new());
    add_tables(Schema::Group(Design::NAME, Design::fields), &mut tables);
    add_tables(Schema::Group(Manifest::NAME, Manifest::fields), &mut tables);
    assert!(tables.len() > 30);
    let missing = tables.iter().filter_map(|(name, table)| {
        let section = manual.split(&format!("# {}\n", heading(name))).nth(1);
        let is_there = section.is_some_and(|it| it.contains(table));
        (!is_there).then(|| format!("### {}\n\n{table}\n", heading(name)))
    });
    let missing = String::from_iter(missing);
    assert!(missing.is_empty(), "docs/levels.md lacks:\n{missing}");
}

#[test]
fn the_manual_names_each_of_our_pictures_and_sounds() {
    let (manual, sheets) = (manual(), SHEETS.iter().map(|sheet| &sheet.name));
    for name in sheets.chain(BACKGROUNDS).chain(SOUNDS) {
        assert!(manual.contains(&format!("`{name}`")), "{name}");
    }
}
