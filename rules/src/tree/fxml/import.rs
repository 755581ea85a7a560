//! Reading FXML as a plain tree: every box and control that we know is kept, wherever it stands, and everything
//! else is listed.
//!
//! In FXML an element with a capital (`<Button>`) makes an object, and one without (`<children>`,
//! `<HBox.margin>`) sets a property of the object around it.

use roxmltree::{Attribute, Node as Xml, NodeType};

use super::export::ANCHORS;
use crate::problem::Problem;
use crate::text::clip;
use crate::tree::kind::Kind;
use crate::tree::limits::{MAX_CHILDREN, MAX_DEPTH, MAX_NODES};
use crate::tree::literals::unescape;
use crate::tree::loss::Loss;
use crate::tree::markup::xml;
use crate::tree::markup::xml::{ImportError, MAX_NESTING};
use crate::tree::model::{Node, Tree};
use crate::tree::refusal::Refusal;
use crate::xml::without_late_declaration;

/// Containers that we lack and that run left to right. A VBox stands in for any other.
const ROWS: [&str; 6] = [
    "ButtonBar",
    "FlowPane",
    "SplitPane",
    "TextFlow",
    "TilePane",
    "ToolBar",
];

/// The tree, and what it does not keep.
pub fn import(source: &str) -> Result<(Tree, Vec<Problem<Loss>>), Problem<ImportError>> {
    let source = &*without_late_declaration(source);
    let document = xml::parse(source)?;
    let root = document.root_element();
    if !is_object(root) {
        let cause = ImportError::NotFxml(clip(root.tag_name().name()));
        return Err(Problem::at_offset(source, root.range().start, cause));
    }
    let mut importer = Importer::default();
    document
        .descendants()
        .for_each(|xml| importer.lose_markup(xml));
    let mut nodes = Vec::new();
    let flattened = importer
        .root(root)
        .and_then(|root| root.flatten(0, &mut nodes));
    flattened.map_err(|(offset, refusal)| Problem::at_offset(source, offset, refusal.into()))?;
    let tree = Tree::checked(nodes).map_err(|refusal| Problem::new(refusal.into()))?;
    Ok((tree, xml::locate(source, importer.losses)))
}

/// A broken rule, and the byte offset of the element that broke it.
type Fault = (usize, Refusal);

/// A node whose depth is not known yet.
struct Pending {
    offset: usize,
    kind: Kind,
    text: String,
    children: Vec<Pending>,
}

impl Pending {
    fn container(xml: Xml, kind: Kind, children: Vec<Pending>) -> Self {
        Self {
            offset: xml.range().start,
            kind,
            text: String::new(),
            children,
        }
    }

    fn flatten(self, depth: usize, nodes: &mut Vec<Node>) -> Result<(), Fault> {
        if depth == MAX_DEPTH {
            return Err((self.offset, Refusal::TooDeep));
        }
        let node = Node::new(depth, self.kind, &self.text);
        nodes.push(node.map_err(|refusal| (self.offset, refusal))?);
        let mut children = self.children.into_iter();
        children.try_for_each(|child| child.flatten(depth + 1, nodes))
    }
}

#[derive(Default)]
struct Importer {
    losses: Vec<(usize, Loss)>,
    /// Bounds the recursion.
    nesting: usize,
    /// The boxes and controls met so far, so that a file with too many is not read to its end.
    known: usize,
}

impl Importer {
    fn lose(&mut self, xml: Xml, loss: Loss) {
        self.losses.push((xml.range().start, loss));
    }

    /// Lists what belongs to no node.
    fn lose_markup(&mut self, xml: Xml) {
        if xml.node_type() == NodeType::Comment {
            self.lose(xml, Loss::Comment);
        } else if let Some(instruction) = xml.pi() {
            match (instruction.target, instruction.value.unwrap_or_default()) {
                // An export imports what it needs of Java's own classes.
                ("import", class) if class.starts_with("java") => {}
                ("import", class) => self.lose(xml, Loss::Import(clip(class))),
                (target, _) => self.lose(xml, Loss::Instruction(clip(target))),
            }
        } else if let Some(controller) = xml.attributes().find(is_controller) {
            self.lose(xml, Loss::Controller(controller.value().to_owned()));
        }
    }

    fn root(&mut self, xml: Xml) -> Result<Pending, Fault> {
        if is_fx(xml, "root") {
            self.lose(xml, Loss::FxRoot(clip(class_of(xml))));
        }
        let mut children = if kind_of(xml) == Some(Kind::AnchorPane) {
            self.lose_properties(xml, Kind::AnchorPane);
            self.children(xml)?
        } else {
            self.lose(xml, Loss::RootWrapped);
            self.object(xml)?
        };
        if children.len() > 1 {
            self.lose(xml, Loss::RootChildren(children.len()));
            children = vec![self.boxed(xml, Kind::VBox, children)];
        }
        Ok(Pending::container(xml, Kind::AnchorPane, children))
    }

    /// What is kept of one object.
    fn object(&mut self, xml: Xml) -> Result<Vec<Pending>, Fault> {
        let kind = kind_of(xml);
        self.known += usize::from(kind.is_some_and(|kind| kind != Kind::AnchorPane));
        if self.known > MAX_NODES {
            return Err((xml.range().start, Refusal::TooManyNodes));
        }
        match kind {
            Some(kind @ (Kind::HBox | Kind::VBox)) => {
                self.lose_properties(xml, kind);
                let children = self.children(xml)?;
                Ok(vec![self.boxed(xml, kind, children)])
            }
            Some(kind) if kind.is_control() => self.control(xml, kind),
            _ => self.unknown_object(xml),
        }
    }

    /// What is kept of the objects inside an element, with or without `<children>` round them.
    fn children(&mut self, xml: Xml) -> Result<Vec<Pending>, Fault> {
        self.inside(xml, |property| property == "children")
    }

    fn inside(&mut self, xml: Xml, enters: fn(&str) -> bool) -> Result<Vec<Pending>, Fault> {
        if self.nesting == MAX_NESTING {
            return Err((xml.range().start, Refusal::TooDeep));
        }
        self.nesting += 1;
        let mut parts = Vec::new();
        for child in xml.children().filter(Xml::is_element) {
            if is_object(child) {
                parts.extend(self.object(child)?);
            } else if enters(child.tag_name().name()) {
                parts.extend(self.inside(child, enters)?);
            }
        }
        self.nesting -= 1;
        Ok(parts)
    }

    /// Boxes have no spacing, so inner boxes of the same kind hold any number and look the same.
    fn boxed(&mut self, xml: Xml, kind: Kind, mut children: Vec<Pending>) -> Pending {
        if children.len() > MAX_CHILDREN {
            let count = children.len();
            self.lose(xml, Loss::Regrouped { kind, count });
        }
        while children.len() > MAX_CHILDREN {
            let groups = children.len().div_ceil(MAX_CHILDREN);
            let mut rest = children.into_iter();
            let mut next_group = || rest.by_ref().take(MAX_CHILDREN).collect();
            children = (0..groups)
                .map(|_| Pending::container(xml, kind, next_group()))
                .collect();
        }
        Pending::container(xml, kind, children)
    }

    /// An object of a kind that we lack. What we know inside it is kept.
    fn unknown_object(&mut self, xml: Xml) -> Result<Vec<Pending>, Fault> {
        // What `fx:define` holds is never shown, so it does not join the layout.
        let is_hidden = is_fx(xml, "define");
        let parts = if is_hidden {
            Vec::new()
        } else {
            self.inside(xml, |_| true)?
        };
        let name = describe(xml);
        match &parts[..] {
            [] => self.lose(xml, Loss::Element(name)),
            [only] => self.lose(xml, Loss::Unwrapped(name, only.kind)),
            _ => {
                let is_row = ROWS.contains(&class_of(xml))
                    && !xml.attribute("orientation").is_some_and(is_vertical);
                let kind = if is_row { Kind::HBox } else { Kind::VBox };
                self.lose(xml, Loss::Replaced(name, kind));
                return Ok(vec![self.boxed(xml, kind, parts)]);
            }
        }
        Ok(parts)
    }

    fn control(&mut self, xml: Xml, kind: Kind) -> Result<Vec<Pending>, Fault> {
        self.lose_properties(xml, kind);
        let mut parts = self.inside(xml, |property| property == "graphic")?;
        for part in &parts {
            self.losses.push((part.offset, Loss::Graphic(part.kind)));
        }
        let mut text = self.text(xml, kind);
        if text.contains('\n') || text.contains('\r') {
            self.lose(xml, Loss::LineBreaks(describe(xml)));
            text = text.replace("\r\n", " ").replace(['\n', '\r'], " ");
        }
        let parses_mnemonics = kind == Kind::Button && !xml.has_attribute("mnemonicParsing");
        if parses_mnemonics && text.contains('_') {
            self.lose(xml, Loss::Mnemonic(describe(xml)));
        }
        let control = Pending::container(xml, kind, Vec::new());
        parts.insert(0, Pending { text, ..control });
        Ok(parts)
    }

    fn text(&mut self, xml: Xml, kind: Kind) -> String {
        let property = text_property(kind).unwrap_or_default();
        if let Some(value) = xml.attribute(property) {
            return unescape(value).map(str::to_owned).unwrap_or_else(|| {
                self.lose(xml, Loss::Reference(describe(xml)));
                value.to_owned()
            });
        }
        let Some(element) = xml.children().find(|child| child.has_tag_name(property)) else {
            // Bare words set `text`, which for a TextArea is not the prompt.
            return if property == "text" {
                words(xml)
            } else {
                String::new()
            };
        };
        let Some(object) = element.first_element_child() else {
            return words(element);
        };
        let value = object.attributes().find(|value| value.name() == "value");
        if value.is_none() || object.attributes().len() > 1 {
            self.lose(object, Loss::Element(describe(object)));
        }
        value.map_or("", |value| value.value()).to_owned()
    }

    fn lose_properties(&mut self, xml: Xml, kind: Kind) {
        let attributes = xml.attributes().filter(|one| !is_kept(xml, kind, one));
        let mut names: Vec<_> = attributes
            .map(|lost| clip(&xml.document().input_text()[lost.range_qname()]))
            .collect();
        let kept_element = text_property(kind).unwrap_or("children");
        let properties = xml
            .children()
            .filter(|child| child.is_element() && !is_object(*child));
        // A control's text comes from one place: its attribute, an element, or bare words.
        let mut has_text = kind.is_control() && xml.has_attribute(kept_element);
        for property in properties {
            let is_read = property.has_tag_name(kept_element) && !has_text;
            has_text |= is_read && kind.is_control();
            if !(is_read && is_plain(property, kind)) {
                let name = clip(property.tag_name().name());
                let value = property.first_element_child().map(describe);
                names.push(value.map_or(name.clone(), |value| format!("{name} ({value})")));
            }
        }
        if (has_text || kept_element != "text") && !words(xml).is_empty() {
            names.push("text".to_owned());
        }
        if !names.is_empty() {
            let owner = describe(xml);
            self.lose(xml, Loss::Properties { owner, names });
        }
    }
}

/// Whether a `<children>` or `<text>` element holds only what is read from it.
fn is_plain(property: Xml, kind: Kind) -> bool {
    let mut elements = property.children().filter(Xml::is_element);
    let has_words = !words(property).is_empty();
    let is_all_read = match kind.is_control() {
        true => elements.count() + usize::from(has_words) <= 1,
        false => elements.all(is_object) && !has_words,
    };
    is_all_read && property.attributes().len() == 0
}

/// Whether an export would say the same as this attribute, or its loss is listed elsewhere.
fn is_kept(xml: Xml, kind: Kind, attribute: &Attribute) -> bool {
    let (name, value) = (attribute.name(), attribute.value());
    match name {
        _ if attribute.namespace().is_some() => is_controller(attribute),
        "type" => is_fx(xml, "root"),
        "mnemonicParsing" => value.eq_ignore_ascii_case("false"),
        _ if ANCHORS.contains(&name) => {
            kind.stretches() && value.parse() == Ok(0.0) && is_only_child_of_root(xml)
        }
        _ => Some(name) == text_property(kind),
    }
}

fn is_only_child_of_root(xml: Xml) -> bool {
    let owner = xml.ancestors().skip(1).find(|above| is_object(*above));
    let is_alone =
        !xml.next_siblings().skip(1).any(is_object) && !xml.prev_siblings().skip(1).any(is_object);
    owner == Some(xml.document().root_element()) && is_alone
}

fn text_property(kind: Kind) -> Option<&'static str> {
    kind.text_property().map(|property| property.name)
}

/// The text directly inside an element, with single spaces.
fn words(xml: Xml) -> String {
    let texts = xml
        .children()
        .filter(Xml::is_text)
        .filter_map(|text| text.text());
    let words: Vec<_> = texts.flat_map(str::split_ascii_whitespace).collect();
    words.join(" ")
}

fn is_vertical(orientation: &str) -> bool {
    orientation.eq_ignore_ascii_case("vertical")
}

fn is_controller(attribute: &Attribute) -> bool {
    attribute.namespace().is_some() && attribute.name() == "controller"
}

/// JavaFX goes by the prefix `fx:`, whatever namespace it stands for.
fn has_fx_prefix(xml: Xml) -> bool {
    xml.document().input_text()[xml.range()].starts_with("<fx:")
}

fn is_fx(xml: Xml, name: &str) -> bool {
    has_fx_prefix(xml) && xml.has_tag_name(name)
}

fn is_object(xml: Xml) -> bool {
    xml.is_element() && (has_fx_prefix(xml) || class_of(xml).starts_with(char::is_uppercase))
}

/// The class as written: `HBox` or `javafx.scene.layout.HBox`.
fn written_class<'a>(xml: Xml<'a, '_>) -> &'a str {
    let root_type = xml.attribute("type").filter(|_| is_fx(xml, "root"));
    root_type.unwrap_or(xml.tag_name().name())
}

/// The class without its package.
fn class_of<'a>(xml: Xml<'a, '_>) -> &'a str {
    written_class(xml).rsplit('.').next().unwrap_or_default()
}

fn kind_of(xml: Xml) -> Option<Kind> {
    Some(Kind::of_class(written_class(xml))).filter(|kind| kind.is_plain())
}

/// An element as a message names it: `Hyperlink "Home"`.
fn describe(xml: Xml) -> String {
    let class = clip(written_class(xml));
    let name = match has_fx_prefix(xml) {
        true if is_fx(xml, "root") => format!("fx:root ({class})"),
        true => format!("fx:{class}"),
        false => class,
    };
    let mut hints = ["text", "promptText", "source"].into_iter();
    match hints.find_map(|hint| xml.attribute(hint)) {
        Some(hint) => format!("{name} \"{}\"", clip(hint)),
        None => name,
    }
}
