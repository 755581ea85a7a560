//! Subtrees outside any tree: something new, or what was copied.

use std::collections::BTreeSet;
use std::sync::Arc;

use encoding_rs::UTF_8;

use super::kind::Kind;
use super::literals::unescape;
use super::markup::document::{Document, classes_in, prefixes_in};
use super::markup::manner::Manner;
use super::markup::syntax::Element;
use super::markup::vocabulary::{FX_NAMESPACE, package_of};
use super::model::{Node, ROOT, Tree, check_plain_text, flatten, new_element};
use super::refusal::Refusal;
use super::skin::Skin;
use super::text_file;

/// On the clipboard, this holds the branches. Scene Builder does not mind it.
const HOLDER: &str = "Group";

type Attributes = &'static [(&'static str, &'static str)];

/// What a new node comes with, so that it can be seen and filled.
const STARTERS: [(Kind, Attributes, &[Kind]); 12] = [
    (Kind::AnchorPane, ROOMY, &[]),
    (Kind::Pane, ROOMY, &[]),
    (Kind::StackPane, ROOMY, &[]),
    (Kind::BorderPane, ROOMY, &[]),
    (
        Kind::GridPane,
        &[("hgap", "8.0"), ("vgap", "8.0")],
        &[
            Kind::ColumnConstraints,
            Kind::ColumnConstraints,
            Kind::RowConstraints,
            Kind::RowConstraints,
        ],
    ),
    (Kind::SplitPane, ROOMY, &[]),
    (Kind::TabPane, ROOMY, &[Kind::Tab]),
    (
        Kind::TableView,
        ROOMY,
        &[Kind::TableColumn, Kind::TableColumn],
    ),
    (Kind::MenuBar, &[], &[Kind::Menu]),
    (
        Kind::ImageView,
        &[("fitHeight", "64.0"), ("fitWidth", "64.0")],
        &[],
    ),
    (
        Kind::ColumnConstraints,
        &[("hgrow", "SOMETIMES"), ("minWidth", "60.0")],
        &[],
    ),
    (Kind::RowConstraints, &[("minHeight", "30.0")], &[]),
];
const ROOMY: Attributes = &[("prefHeight", "160.0"), ("prefWidth", "240.0")];

#[derive(Debug, Clone)]
pub struct Branch {
    /// At least one, each with the property that it stood in.
    pub(super) tops: Vec<(Arc<Element>, String)>,
    /// Those that it needs, of classes that we do not know.
    pub(super) imports: Vec<String>,
}

impl Branch {
    pub fn new(kind: Kind, text: &str) -> Result<Self, Refusal> {
        check_plain_text(text)?;
        Ok(Self::of(new_element(kind, text)?))
    }

    fn of(element: Element) -> Self {
        Self {
            tops: vec![(Arc::new(element), String::new())],
            imports: Vec::new(),
        }
    }

    /// A new node from the palette, with what makes it visible.
    pub fn usual(kind: Kind) -> Result<Self, Refusal> {
        usual(kind).map(Self::of)
    }

    pub fn top(&self) -> Node {
        Node::of(&self.tops[0].0, 0)
    }

    pub fn count(&self) -> usize {
        self.tops.len()
    }

    /// Names the first thing in it that a `.txt` file cannot hold.
    pub(super) fn check_plain(&self) -> Result<(), Refusal> {
        for element in self.tops.iter().flat_map(|(top, _)| top.walk()) {
            let text = element.kind.text_property().map(|property| property.name);
            let lost = element.attributes.iter().find(|it| {
                !(Some(&*it.name) == text && unescape(&it.value).is_some()
                    || it.name == "mnemonicParsing" && it.value == "false")
            });
            let lost = match lost {
                _ if element.kind == Kind::AnchorPane => return Err(Refusal::NestedAnchorPane),
                _ if !element.kind.is_plain() && element.name != "children" => {
                    Node::of(&Arc::new(element.clone()), 0).name().to_owned()
                }
                Some(attribute) => attribute.name.to_string(),
                None if check_plain_text(&element.text).is_err() => {
                    "text of several lines".to_owned()
                }
                None => continue,
            };
            return Err(Refusal::NotPlain(lost));
        }
        Ok(())
    }

    /// For the system's clipboard: a text file if that holds it, and FXML if not.
    pub fn to_text(&self) -> String {
        if let ([(top, _)], Ok(())) = (&self.tops[..], self.check_plain()) {
            let mut nodes = Tree::default().nodes.to_vec();
            flatten(Node::of(top, 1), &mut nodes);
            if Tree::checked(Vec::from_iter(
                nodes
                    .iter()
                    .flat_map(|it| Node::new(it.depth, it.kind, &it.text)),
            ))
            .is_ok()
            {
                return text_file::write_nodes(&nodes);
            }
        }
        let empty = format!("<{HOLDER} xmlns:fx=\"{FX_NAMESPACE}\" />\n");
        let Ok(mut document) = Document::parse(&empty, UTF_8) else {
            return empty;
        };
        self.imports
            .iter()
            .for_each(|import| document.import(import));
        for (place, (top, _)) in self.tops.iter().enumerate() {
            document.provide_for(top);
            document.change(&[], |holder, _, manner| {
                holder.adopt(place, top.copied("", manner), "", manner)
            });
        }
        document.source()
    }

    /// What [`Branch::to_text`] wrote, or any FXML; `None` for other text.
    pub fn from_text(text: &str) -> Option<Self> {
        if let Ok(tree) = text_file::parse(text) {
            return tree.branch(&[*tree.children(ROOT).first()?]).ok();
        }
        // A piece cut from a file has neither one root nor its namespace.
        let held = format!("<{HOLDER} xmlns:fx=\"{FX_NAMESPACE}\">{text}</{HOLDER}>");
        let document = Document::parse(text, UTF_8).or_else(|_| Document::parse(&held, UTF_8));
        let tree = Tree::new(document.ok()?, false).ok()?;
        if tree.nodes[ROOT].element.name == HOLDER {
            let tops = tree.children(ROOT);
            // HTML and other XML start their names with small letters.
            let is_fxml = tops
                .iter()
                .all(|&top| !tree.nodes[top].element.is_property());
            return tree.branch(&tops).ok().filter(|_| is_fxml);
        }
        let mut root = (*tree.document.root).clone();
        root.name = root.class().to_owned().into();
        root.attributes
            .retain(|it| !["xmlns", "xmlns:fx", "fx:controller", "type"].contains(&&*it.name));
        let imports = tree.imports_for(&[ROOT]);
        Some(Self {
            imports,
            ..Self::of(root.refreshed())
        })
    }
}

fn usual(kind: Kind) -> Result<Element, Refusal> {
    let is_named =
        kind.text_property().is_some() && !matches!(kind.row().skin, Skin::Area | Skin::Field);
    let mut element = new_element(kind, if is_named { kind.name() } else { "" })?;
    let (manner, starter) = (&Manner::UNWRITTEN, STARTERS.iter().find(|it| it.0 == kind));
    for (name, value) in starter.iter().flat_map(|it| it.1) {
        element.set_attribute(*name, value, manner);
    }
    for role in kind.row().roles {
        let mut holder = Element::unplaced(role.name);
        for &part in starter
            .iter()
            .flat_map(|it| it.2)
            .filter(|part| role.parts.contains(part))
        {
            holder.adopt(holder.children.len(), usual(part)?, "", manner);
        }
        if !holder.children.is_empty() {
            element.adopt(element.children.len(), holder, "", manner);
        }
    }
    Ok(element.refreshed())
}

impl Tree {
    /// A copy of these subtrees, of which none lies in another.
    pub fn branch(&self, nodes: &[usize]) -> Result<Branch, Refusal> {
        if nodes.is_empty() || nodes.contains(&ROOT) {
            return Err(Refusal::RootStays);
        }
        let top = |&node: &usize| (self.detached(node), self.role_of(node).to_owned());
        Ok(Branch {
            tops: nodes.iter().map(top).collect(),
            imports: self.imports_for(nodes),
        })
    }

    /// A node's element, with the namespaces that it takes from above. `fx` goes on the root.
    pub(super) fn detached(&self, node: usize) -> Arc<Element> {
        let mut element = self.nodes[node].element.clone();
        let prefixes = self.nodes[node].element.walk().flat_map(prefixes_in);
        for prefix in BTreeSet::from_iter(prefixes.filter(|it| !["fx", "xmlns"].contains(it))) {
            let name = format!("xmlns:{prefix}");
            let declared = |above: usize| self.nodes[above].element.attribute(&name);
            if let (None, Some(uri)) = (declared(node), self.ancestors(node).find_map(declared)) {
                Arc::make_mut(&mut element).set_attribute(name.clone(), uri, &self.document.manner);
            }
        }
        element
    }

    fn imports_for(&self, nodes: &[usize]) -> Vec<String> {
        let elements = nodes
            .iter()
            .flat_map(|&node| self.nodes[node].element.walk());
        let mut imports = BTreeSet::new();
        for class in BTreeSet::from_iter(elements.flat_map(classes_in)) {
            match self.document.import_of(class) {
                _ if package_of(class).is_some() && !self.document.shadows(class) => {}
                Some(import) => _ = imports.insert(import.to_owned()),
                None => imports.extend(self.document.wildcards().map(|it| format!("{it}.*"))),
            }
        }
        imports.into_iter().collect()
    }
}
