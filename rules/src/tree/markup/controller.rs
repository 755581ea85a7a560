//! The Java class that an FXML file asks for: a field for each id, and a method for each handler.

use std::collections::{BTreeMap, BTreeSet};

use super::document::Document;
use super::syntax::Element;
use super::vocabulary::package_of;
use crate::tree::literals::is_identifier;

/// FXMLLoader fills fields of these names with things of its own.
const LOADER_FIELDS: [&str; 2] = ["location", "resources"];
const ANY_EVENT: &str = "javafx.event.Event";
const CHANGE: &str = "javafx.beans.value.ObservableValue";
/// How a handler's attribute starts, and what its method is given.
const EVENTS: [(&str, &str); 3] = [
    ("onAction", "javafx.event.ActionEvent"),
    ("onMouse", "javafx.scene.input.MouseEvent"),
    ("onKey", "javafx.scene.input.KeyEvent"),
];
const TYPE_ARGUMENTS: [(&str, &str); 6] = [
    ("ChoiceBox", "<?>"),
    ("ComboBox", "<?>"),
    ("ListView", "<?>"),
    ("TableColumn", "<?, ?>"),
    ("TableView", "<?>"),
    ("TreeView", "<?>"),
];

/// `stem` is the file's name without its extension. It names the class if the file does not.
pub fn controller(document: &Document, stem: &str) -> String {
    let named = document.root.attribute("fx:controller").map(str::trim);
    let named = named.filter(|name| name.split('.').all(is_identifier));
    let is_own_root = named.is_none() && document.root.name == "fx:root";
    let name = named.map_or_else(|| class_for(stem), str::to_owned);
    let (package, class) = name.rsplit_once('.').unwrap_or(("", &name));

    let mut java = Java {
        document,
        class,
        imports: BTreeSet::from(["javafx.fxml.FXML".to_owned()]),
    };
    let base = match is_own_root {
        true => format!(" extends {}", java.type_of(&document.root, false)),
        false => String::new(),
    };
    let members = [java.fields(), java.methods()].concat().join("\n");
    let imports = String::from_iter(java.imports.iter().map(|it| format!("import {it};\n")));
    let package = match package {
        "" => String::new(),
        package => format!("package {package};\n\n"),
    };
    let advice = match (named, is_own_root) {
        (Some(_), _) => String::new(),
        (None, true) => {
            "// Give this to FXMLLoader.setRoot and setController before load.\n".to_owned()
        }
        (None, false) => format!(
            "// Set fx:controller=\"{class}\" on the root, or give this to FXMLLoader.setController.\n"
        ),
    };
    format!("{package}{imports}\n{advice}public class {class}{base} {{\n\n{members}}}\n")
}

fn class_for(stem: &str) -> String {
    let words = stem
        .split(|it: char| !it.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    let name = String::from_iter(words.map(|word| word[..1].to_uppercase() + &word[1..]));
    format!(
        "{}Controller",
        name.trim_start_matches(|it: char| it.is_ascii_digit())
    )
}

struct Java<'file> {
    document: &'file Document,
    class: &'file str,
    imports: BTreeSet<String>,
}

impl Java<'_> {
    fn fields(&mut self) -> Vec<String> {
        let (mut order, mut types) = (Vec::new(), BTreeMap::new());
        for element in self.document.root.walk() {
            let id = element.attribute("fx:id");
            if let Some(id) = id.filter(|id| is_identifier(id) && !LOADER_FIELDS.contains(id)) {
                let found = self.type_of(element, true);
                let known = types.entry(id).or_insert_with(|| {
                    order.push(id);
                    found.clone()
                });
                if *known != found {
                    *known = "Object".to_owned();
                }
            }
        }
        Vec::from_iter(
            order
                .iter()
                .map(|id| format!("    @FXML\n    private {} {id};\n", types[id])),
        )
    }

    fn methods(&mut self) -> Vec<String> {
        let mut handlers = BTreeMap::new();
        for attribute in self.document.root.walk().flat_map(|it| &it.attributes) {
            let method = attribute
                .value
                .strip_prefix('#')
                .filter(|it| is_identifier(it));
            if let Some(method) = method.filter(|_| attribute.name.starts_with("on")) {
                let known = EVENTS
                    .iter()
                    .find(|(start, _)| attribute.name.starts_with(start));
                let event = known.map_or(ANY_EVENT, |it| it.1);
                let is_change = attribute.name.ends_with("Change");
                let event = if is_change { CHANGE } else { event };
                let earlier = handlers.entry((method, is_change)).or_insert(event);
                *earlier = if *earlier == event { event } else { ANY_EVENT };
            }
        }
        let mut methods = vec!["    @FXML\n    private void initialize() {\n    }\n".to_owned()];
        for ((method, is_change), event) in handlers {
            let parameters = match (self.imported(event), is_change) {
                (value, true) => format!("{value}<?> value, Object before, Object after"),
                (event, false) => format!("{event} event"),
            };
            methods.push(format!(
                "    @FXML\n    private void {method}({parameters}) {{\n    }}\n"
            ));
        }
        methods
    }

    fn type_of(&mut self, element: &Element, has_arguments: bool) -> String {
        let class = element.class();
        let is_made_otherwise = ["fx:factory", "fx:constant"]
            .iter()
            .any(|it| element.attribute(it).is_some());
        if is_made_otherwise || !class.split('.').all(is_identifier) {
            return "Object".to_owned();
        }
        let (first, nested) = class.split_at(class.find('.').unwrap_or(class.len()));
        let known = package_of(first).map(|package| format!("{package}.{first}"));
        let import = self.document.import_of(first).map(str::to_owned).or(known);
        let name = match import.filter(|it| it.split('.').all(is_identifier)) {
            Some(import) => self.imported(&import) + nested,
            None if first.starts_with(char::is_uppercase) => {
                let packages = self
                    .document
                    .wildcards()
                    .filter(|it| *it != "java.lang" && it.split('.').all(is_identifier));
                self.imports
                    .extend(packages.map(|package| format!("{package}.*")));
                class.to_owned()
            }
            None => class.to_owned(),
        };
        let arguments = TYPE_ARGUMENTS
            .iter()
            .find(|it| has_arguments && it.0 == element.kind.name());
        name + arguments
            .filter(|_| !self.document.shadows(first))
            .map_or("", |it| it.1)
    }

    /// The shortest name that means this class.
    fn imported(&mut self, full: &str) -> String {
        let short = full.rsplit('.').next().unwrap_or(full);
        let clashes = |other: &String| other != full && other.rsplit('.').next() == Some(short);
        if short == self.class || self.imports.iter().any(clashes) {
            return full.to_owned();
        }
        self.imports
            .extend((!full.starts_with("java.lang.") && short != full).then(|| full.to_owned()));
        short.to_owned()
    }
}
