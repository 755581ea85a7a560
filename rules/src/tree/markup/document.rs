//! A whole FXML file: its root element, the text around that, and its imports.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use encoding_rs::Encoding;
use roxmltree::Node as Xml;

use super::manner::Manner;
use super::syntax::Element;
use super::syntax::Shape;
use super::vocabulary::{FX_NAMESPACE, package_of};
use super::xml;
use super::xml::{ImportError, LIMITS, MAX_NESTING};
use crate::problem::Problem;
use crate::text::{self, clip};
use crate::tree::kind::Kind;
use crate::tree::limits::{MAX_NODES, SIZE_LIMIT};
use crate::tree::refusal::{Refusal, check_text};
use crate::xml::{MAX_ATTRIBUTES, MAX_EQUALS_SIGNS, without_late_declaration};

#[derive(Debug, Clone)]
pub struct Document {
    prolog: Arc<str>,
    /// Each `<?import?>`: what it names, and its bytes in the prolog.
    imports: Arc<[(String, Range<usize>)]>,
    pub root: Arc<Element>,
    epilog: Arc<str>,
    pub manner: Manner,
}

impl Document {
    /// For a tree that is in no FXML file.
    pub fn unwritten(root: Arc<Element>) -> Self {
        Self {
            prolog: Arc::default(),
            imports: Arc::default(),
            root,
            epilog: Arc::default(),
            manner: Manner::UNWRITTEN,
        }
    }

    /// `source` is a file's text as it is, with any byte order mark and its own line ends.
    pub fn parse(source: &str, encoding: &'static Encoding) -> Result<Self, Problem<ImportError>> {
        let readable = readable(source);
        let parsed = xml::parse(&readable)?;
        let top = parsed.root_element();
        let refuse = |xml: Xml, cause| Err(Problem::at_offset(&readable, xml.range().start, cause));
        if let Some(deep) = too_deep(top) {
            return refuse(deep, Refusal::TooDeep.into());
        }
        let is_known = |xml: &Xml| Kind::of_class(xml.tag_name().name()) != Kind::Other;
        if let Some(extra) = top.descendants().filter(is_known).nth(MAX_NODES) {
            return refuse(extra, Refusal::TooManyNodes.into());
        }
        let root = Element::read(source, top, "");
        if root.is_property() {
            return refuse(top, ImportError::NotFxml(clip(&root.name)));
        }
        let import = |xml: Xml| {
            let class = xml.pi().filter(|it| it.target == "import")?.value?;
            Some((class.trim().to_owned(), xml.range()))
        };
        let before = parsed.root().children().take_while(|xml| *xml != top);
        Ok(Self {
            prolog: source[..top.range().start].into(),
            imports: before.filter_map(import).collect(),
            epilog: source[top.range().end..].into(),
            manner: Manner::of(source, &root, encoding),
            root: Arc::new(root),
        })
    }

    pub fn source(&self) -> String {
        self.source_noting(|_, _| {})
    }

    /// Tells `note` of each element, and of its bytes.
    pub fn source_noting(&self, mut note: impl FnMut(&Element, Range<usize>)) -> String {
        let mut source = String::with_capacity(self.size());
        source += &self.prolog;
        self.root.write(&mut source, &mut note);
        source + &self.epilog
    }

    pub fn encoding(&self) -> &'static Encoding {
        self.manner.encoding
    }

    fn size(&self) -> usize {
        self.prolog.len() + self.root.weight.bytes + self.epilog.len()
    }

    /// Whatever can be saved must open again.
    pub fn check_limits(&self) -> Result<(), Refusal> {
        let is_wide = self.encoding().output_encoding() != self.encoding();
        let is_over = (self.size() as u64) << u8::from(is_wide) > SIZE_LIMIT
            || self.root.weight.pieces > LIMITS.nodes
            || self.root.weight.attributes > MAX_EQUALS_SIGNS;
        if is_over {
            Err(Refusal::TooLarge)
        } else {
            Ok(())
        }
    }

    /// Changes the element that these children lead to. `change` is also given its indentation.
    /// After any number of changes, call [`Document::settle`].
    pub fn change<Reply>(
        &mut self,
        path: &[usize],
        change: impl FnOnce(&mut Element, &str, &Manner) -> Reply,
    ) -> Reply {
        descend(&mut self.root, path, "", &self.manner, change)
    }

    /// Refreshes each changed element once, however many changes lay below it.
    pub fn settle(&mut self) {
        fn settle(element: &mut Arc<Element>) {
            if element.is_stale {
                let element = Arc::make_mut(element);
                element.children.iter_mut().for_each(settle);
                element.is_stale = false;
                element.refresh();
            }
        }
        settle(&mut self.root);
    }

    pub fn set_comment(&mut self, path: &[usize], text: &str) -> Result<(), Refusal> {
        check_text(text)?;
        if text.contains("--")
            || text.ends_with('-')
            || !text.chars().all(|it| self.manner.holds(it))
        {
            return Err(Refusal::BadComment);
        }
        self.change(path, |comment, _, manner| {
            comment.set_comment(text, manner.newline)
        });
        Ok(())
    }

    pub fn imports(&self) -> impl Iterator<Item = &str> {
        self.imports.iter().map(|(class, _)| class.as_str())
    }

    /// The full name under which a class is imported by itself.
    pub fn import_of(&self, class: &str) -> Option<&str> {
        self.imports()
            .find(|import| import.rsplit('.').next() == Some(class))
    }

    /// Whether the file gives a name of JavaFX's to a class of its own.
    pub fn shadows(&self, class: &str) -> bool {
        self.import_of(class)
            .is_some_and(|import| !import.starts_with("javafx."))
    }

    pub fn wildcards(&self) -> impl Iterator<Item = &str> {
        self.imports()
            .filter_map(|import| import.strip_suffix(".*"))
    }

    /// Whether JavaFX will find a class. Any wildcard may supply one that we do not know.
    pub fn finds(&self, class: &str) -> bool {
        let supplies = |wildcard| package_of(class).is_none_or(|package| package == wildcard);
        self.import_of(class).is_some() || self.wildcards().any(supplies)
    }

    /// Adds the imports and the namespace that `element` needs and that we know.
    pub fn provide_for(&mut self, element: &Element) {
        for class in BTreeSet::from_iter(element.walk().flat_map(classes_in)) {
            self.provide_class(class);
        }
        if element
            .walk()
            .flat_map(prefixes_in)
            .any(|prefix| prefix == "fx")
        {
            self.provide_namespace();
        }
    }

    pub fn provide_class(&mut self, class: &str) {
        if let Some(package) = package_of(class).filter(|_| !self.finds(class)) {
            self.import(&format!("{package}.{class}"));
        }
    }

    pub fn provide_namespace(&mut self) {
        if self.root.attribute("xmlns:fx").is_none() {
            self.change(&[], |root, _, manner| {
                root.set_attribute("xmlns:fx", FX_NAMESPACE, manner)
            });
        }
    }

    /// Adds an `<?import?>`, in alphabetical order if the others are.
    pub fn import(&mut self, class: &str) {
        if self.imports().any(|import| import == class) {
            return;
        }
        let (line, newline) = (format!("<?import {class}?>"), self.manner.newline);
        let place = self
            .imports
            .iter()
            .rposition(|(other, _)| other.as_str() < class);
        let (at, before, after) = match (place, self.imports.first()) {
            (Some(place), _) => (self.imports[place].1.end, newline, String::new()),
            (None, Some((_, first))) => (first.start, "", newline.to_owned()),
            (None, None) => (self.prolog.len(), "", newline.repeat(2)),
        };
        let added = [before, &line, &after].concat();
        self.prolog = [&self.prolog[..at], &added, &self.prolog[at..]]
            .concat()
            .into();
        let (mut imports, place) = (self.imports.to_vec(), place.map_or(0, |place| place + 1));
        for (_, bytes) in &mut imports[place..] {
            *bytes = bytes.start + added.len()..bytes.end + added.len();
        }
        let start = at + before.len();
        imports.insert(place, (class.to_owned(), start..start + line.len()));
        self.imports = imports.into();
    }

    /// Refuses what this file could not hold and be read again.
    pub fn admit(&self, element: &Element) -> Result<(), Refusal> {
        for element in element.walk() {
            let mut names = element
                .attributes
                .iter()
                .map(|it| &it.name)
                .chain([&element.name]);
            if let Some(name) = names.find(|name| !name.chars().all(|it| self.manner.holds(it))) {
                return Err(Refusal::BadName(clip(name)));
            } else if element.attributes.len() >= MAX_ATTRIBUTES {
                return Err(Refusal::TooLarge);
            }
            element
                .attributes
                .iter()
                .try_for_each(|it| check_text(&it.value))?;
        }
        Ok(())
    }
}

fn descend<Reply>(
    element: &mut Arc<Element>,
    path: &[usize],
    outer_indent: &str,
    manner: &Manner,
    change: impl FnOnce(&mut Element, &str, &Manner) -> Reply,
) -> Reply {
    let element = Arc::make_mut(element);
    let indent = element.indent().unwrap_or(outer_indent).to_owned();
    let reply = match path.split_first() {
        Some((&child, rest)) => {
            descend(&mut element.children[child], rest, &indent, manner, change)
        }
        None => change(element, &indent, manner),
    };
    element.is_stale = true;
    reply
}

/// The classes that one element names without their package.
pub fn classes_in(element: &Element) -> impl Iterator<Item = &str> {
    let owners = element
        .attributes
        .iter()
        .map(|it| &*it.name)
        .filter(|name| name.contains('.'));
    let names = owners.chain((element.shape == Shape::Tags).then(|| element.class()));
    let firsts = names.filter_map(|name| name.split('.').next());
    firsts.filter(|first| first.starts_with(char::is_uppercase))
}

pub fn prefixes_in(element: &Element) -> impl Iterator<Item = &str> {
    let names = element
        .attributes
        .iter()
        .map(|it| &it.name)
        .chain([&element.name]);
    names.filter_map(|name| Some(name.split_once(':')?.0))
}

/// `source` with each byte where it was, and spaces for what people leave around their XML.
fn readable(source: &str) -> String {
    let mut bytes = source.as_bytes().to_vec();
    for at in 0..bytes.len() {
        if bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n') {
            bytes[at] = b'\n';
        }
    }
    let mut text = String::from_utf8(bytes).unwrap_or_default();
    let unmarked = text.trim_start_matches('\u{feff}');
    let start = text::offset_of(
        &text,
        crate::preamble::split(unmarked, |line| line.trim_start().starts_with('<')).body,
    );
    let blank = String::from_iter(
        text[..start]
            .bytes()
            .map(|it| if it == b'\n' { '\n' } else { ' ' }),
    );
    text.replace_range(..start, &blank);
    text.truncate(text.trim_end_matches('\u{1a}').len());
    let undeclared = without_late_declaration(&text).into_owned();
    if undeclared.len() == text.len() {
        undeclared
    } else {
        text
    }
}

fn too_deep<'xml, 'source>(root: Xml<'xml, 'source>) -> Option<Xml<'xml, 'source>> {
    let mut open: Vec<Xml> = Vec::new();
    root.descendants().filter(Xml::is_element).find(|&xml| {
        while open.pop_if(|last| Some(*last) != xml.parent()).is_some() {}
        open.push(xml);
        open.len() > MAX_NESTING
    })
}
