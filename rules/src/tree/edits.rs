//! Each edit of a tree's shape. One returns a new tree, so a refused edit changes nothing.

use std::collections::HashSet;
use std::sync::Arc;

use super::branch::Branch;
use super::kind::{Kind, Role};
use super::markup::document::{Document, prefixes_in};
use super::markup::syntax::Element;
use super::markup::syntax::NodeKey;
use super::model::{Node, ROOT, Slot, Tree, new_element};
use super::refusal::Refusal;
use super::skin::Skin;

/// Where in its parent a node is put, besides its place among the children.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Spot {
    #[default]
    Any,
    /// A side of a BorderPane.
    Side(&'static str),
    /// A column and a row of a GridPane.
    Cell([usize; 2]),
    /// A point in a Pane or an AnchorPane.
    Point([i64; 2]),
}

/// Properties that hold an object, and that are not in the table.
const OF_EVERY_NODE: [&str; 4] = ["effect", "clip", "cursor", "transforms"];

/// An element on its way to a place, and the property that it stood in.
type Arrival = (Element, String);

impl Tree {
    pub(super) fn with(&self, document: Document) -> Result<Self, Refusal> {
        let tree = Self::new(document, self.is_plain)?;
        tree.fxml().map(Document::check_limits).transpose()?;
        Ok(tree)
    }

    /// Also returns the keys of the new tops.
    pub(super) fn inserted(
        &self,
        slot: Slot,
        spot: Spot,
        branch: &Branch,
    ) -> Result<(Self, Vec<NodeKey>), Refusal> {
        self.check_slot(slot)?;
        let mut tree = self.clone();
        let has_id = |(top, _): &(Arc<Element>, String)| {
            top.walk().any(|it| it.attribute("fx:id").is_some())
        };
        let searched = self.document.root.walk().take_while(|_| !self.is_plain);
        let ids = match branch.tops.iter().any(has_id) {
            true => searched.filter_map(|it| it.attribute("fx:id")).collect(),
            false => HashSet::new(),
        };
        let mut arrivals = Vec::new();
        for (top, role) in &branch.tops {
            let mut copy = top.copied("", &self.document.manner);
            forget_ids(&mut copy, &ids);
            if !self.is_plain {
                self.document.admit(&copy)?;
            }
            if self.document.shadows(&copy.name) && branch.imports.is_empty() {
                let package = copy
                    .kind
                    .package()
                    .map(|package| format!("{package}.{}", copy.name));
                copy.name = package.map_or(copy.name, Into::into);
            }
            arrivals.push((copy, role.clone()));
        }
        if self.is_plain {
            branch.check_plain()?;
        }
        branch
            .imports
            .iter()
            .for_each(|import| tree.document.import(import));
        arrivals
            .iter()
            .for_each(|(copy, _)| tree.document.provide_for(copy));
        let keys = arrivals.iter().map(|(copy, _)| copy.key).collect();
        Ok((tree.receiving(slot, spot, arrivals)?, keys))
    }

    /// `nodes` are in order, and none lies in another.
    pub(super) fn removed(&self, nodes: &[usize]) -> Result<Self, Refusal> {
        let mut document = self.document.clone();
        // From the end, so that each path still leads to its node.
        for &node in nodes.iter().rev() {
            let parent = self.parent(node).ok_or(Refusal::RootStays)?;
            let (outer, inner) = self.nodes[node].place;
            let path = self.path(parent);
            let is_emptied = inner.is_none_or(|inner| {
                document.change(&[&path[..], &[outer]].concat(), |holder, _, _| {
                    holder.release(inner);
                    holder.children.is_empty()
                })
            });
            if is_emptied {
                document.change(&path, |parent, _, _| parent.release(outer));
            }
        }
        Ok(Self::unchecked(document, self.is_plain))
    }

    /// `slot` is numbered as before the move.
    pub(super) fn relocated(
        &self,
        nodes: &[usize],
        slot: Slot,
        spot: Spot,
    ) -> Result<Self, Refusal> {
        if nodes.contains(&ROOT) {
            return Err(Refusal::RootStays);
        } else if nodes
            .iter()
            .any(|&node| self.subtree(node).contains(&slot.parent))
        {
            return Err(Refusal::IntoItself);
        }
        self.check_slot(slot)?;
        let siblings = self.children(slot.parent);
        let leaving = siblings[..slot.index]
            .iter()
            .filter(|it| nodes.binary_search(it).is_ok());
        let index = slot.index - leaving.count();
        let is_here = |&node: &usize| self.parent(node) == Some(slot.parent);
        let stays = match spot {
            Spot::Any => siblings.get(index..index + nodes.len()) == Some(nodes),
            Spot::Side(side) => nodes
                .iter()
                .all(|it| is_here(it) && self.role_of(*it) == side),
            Spot::Cell(_) | Spot::Point(_) => nodes.iter().all(is_here),
        };
        if stays {
            return self.placed(nodes, spot);
        }
        let mut rest = self.removed(nodes)?;
        let parent = rest
            .find(self.nodes[slot.parent].key)
            .ok_or(Refusal::IntoItself)?;
        let arrivals = Vec::from_iter(nodes.iter().map(|&node| self.departing(node)));
        if arrivals
            .iter()
            .flat_map(|it| it.0.walk())
            .flat_map(prefixes_in)
            .any(|it| it == "fx")
        {
            rest.document.provide_namespace();
        }
        rest.receiving(Slot { parent, index }, spot, arrivals)
    }

    /// Puts siblings inside a new box, which takes the place of the first. Also returns its key.
    pub(super) fn wrapped(&self, nodes: &[usize], kind: Kind) -> Result<(Self, NodeKey), Refusal> {
        let parent = self.parent(nodes[0]).ok_or(Refusal::RootStays)?;
        if nodes.iter().any(|&node| self.parent(node) != Some(parent)) {
            return Err(Refusal::NotSiblings);
        }
        let manner = &self.document.manner;
        let role = kind
            .row()
            .roles
            .first()
            .ok_or(Refusal::ChildOfControl(kind))?;
        let (mut wrapper, mut holder) = (
            new_element(kind, "")?.copied("", manner),
            Element::unplaced(role.name),
        );
        for (place, &node) in nodes.iter().enumerate() {
            let (mut element, old_role) = self.departing(node);
            let is_part = |it: &Role| it.name == old_role && !it.parts.is_empty();
            let is_value = element.kind == Kind::Other && !is_layout(&old_role)
                || self.nodes[parent].kind.row().roles.iter().any(is_part);
            if is_value || !role.takes(element.kind) && !element.is_inert() || element.is_property()
            {
                return Err(Refusal::Misplaced(
                    self.nodes[node].name().into(),
                    kind.to_string(),
                ));
            } else if place == 0 {
                self.hand_over_place(parent, &mut element, &mut wrapper);
            }
            holder.adopt(place, element, "", manner);
        }
        wrapper.adopt(0, holder, "", manner);
        let (key, mut document) = (wrapper.key, self.removed(&nodes[1..])?.document);
        let path = self.path(nodes[0]);
        let (last, above) = path.split_last().ok_or(Refusal::RootStays)?;
        document.change(above, |holder, _, _| {
            Element::replace(&mut holder.children[*last], wrapper)
        });
        document.provide_class(kind.name());
        Ok((self.with(document)?, key))
    }

    /// Removes a box, and leaves its children in its place.
    pub(super) fn unwrapped(&self, node: usize) -> Result<Self, Refusal> {
        let slot = self.slot_of(node).ok_or(Refusal::RootStays)?;
        let is_setting = |&child: &usize| {
            matches!(
                self.nodes[child].kind,
                Kind::ColumnConstraints | Kind::RowConstraints
            )
        };
        let children = self
            .children(node)
            .into_iter()
            .filter(|child| !is_setting(child));
        let mut arrivals = Vec::from_iter(children.map(|child| self.departing(child)));
        if let [(only, _)] = &mut arrivals[..] {
            self.hand_over_place(slot.parent, &mut (*self.nodes[node].element).clone(), only);
        }
        for (_, role) in &mut arrivals {
            self.role_of(node).clone_into(role);
        }
        let mut rest = self.removed(&[node])?;
        arrivals
            .iter()
            .for_each(|(element, _)| rest.document.provide_for(element));
        rest.receiving(slot, Spot::Any, arrivals)
    }

    fn departing(&self, node: usize) -> Arrival {
        (
            Arc::unwrap_or_clone(self.detached(node)),
            self.role_of(node).to_owned(),
        )
    }

    /// Moves the attributes that say where a child stands in `parent`.
    fn hand_over_place(&self, parent: usize, from: &mut Element, to: &mut Element) {
        for property in self.nodes[parent].kind.child_properties() {
            if let Some(value) = from.attribute(property.name) {
                to.set_attribute(property.name, value, &self.document.manner);
                from.remove_attribute(property.name);
            }
        }
    }

    fn check_slot(&self, slot: Slot) -> Result<(), Refusal> {
        let count = self.children(slot.parent).len();
        let kind = self.nodes[slot.parent].kind;
        // If the node takes no more children at all, say that and not which numbers are valid.
        if self.is_plain && (slot.index > count || kind.is_control()) {
            kind.admits(count)?;
        }
        match slot.index > count {
            true => Err(Refusal::Hole { next: count + 1 }),
            false => Ok(()),
        }
    }

    fn receiving(&self, slot: Slot, spot: Spot, arrivals: Vec<Arrival>) -> Result<Self, Refusal> {
        let (mut document, path) = (self.document.clone(), self.path(slot.parent));
        let siblings = self.children(slot.parent);
        let keys = HashSet::<_>::from_iter(arrivals.iter().map(|(element, _)| element.key));
        let is_occupant = |&&sibling: &&usize| !self.nodes[sibling].element.is_inert();
        let mut taken = HashSet::<_>::from_iter(
            siblings
                .iter()
                .filter(is_occupant)
                .map(|&it| self.role_of(it).to_owned()),
        );
        let neighbour = siblings
            .get(slot.index)
            .or(siblings.last())
            .map_or("", |&it| self.role_of(it));
        // Those of one role go in together. The later places go first, so the earlier stay right.
        let mut batches: Vec<(String, Vec<Element>)> = Vec::new();
        for (element, old_role) in arrivals {
            let role = self.role_for(slot, spot, &element, (old_role, neighbour), &taken)?;
            taken.extend((!element.is_inert()).then(|| role.clone()));
            match batches.iter_mut().find(|(other, _)| *other == role) {
                Some((_, batch)) => batch.push(element),
                None => batches.push((role, vec![element])),
            }
        }
        let mut batches = Vec::from_iter(
            batches
                .into_iter()
                .map(|(role, batch)| (self.landing(slot, &siblings, &role), role, batch)),
        );
        batches.sort_by_key(|(landing, ..)| std::cmp::Reverse(*landing));
        for (landing, role, batch) in batches {
            let (path, first, batch) = match landing {
                Landing {
                    outer,
                    inner: Some(inner),
                    ..
                } => ([&path[..], &[outer]].concat(), inner, batch),
                Landing {
                    outer,
                    is_bare: true,
                    ..
                } => (path.clone(), outer, batch),
                Landing { outer, .. } => {
                    let mut holder = Element::unplaced(&role);
                    for (place, element) in batch.into_iter().enumerate() {
                        holder.adopt(place, element, "", &document.manner);
                    }
                    (path.clone(), outer, vec![holder])
                }
            };
            document.change(&path, |holder, indent, manner| {
                for (place, element) in (first..).zip(batch) {
                    holder.adopt(place, element, indent, manner);
                }
            });
        }
        let tree = self.with(document)?;
        if matches!(spot, Spot::Any | Spot::Side(_)) {
            return Ok(tree);
        }
        let arrived = tree
            .children(slot.parent)
            .into_iter()
            .filter(|&it| keys.contains(&tree.nodes[it].key));
        tree.placed(&Vec::from_iter(arrived), spot)
    }

    /// The property of `slot`'s parent that takes an element.
    fn role_for(
        &self,
        slot: Slot,
        spot: Spot,
        element: &Element,
        (old_role, neighbour): (String, &str),
        taken: &HashSet<String>,
    ) -> Result<String, Refusal> {
        let parent = &self.nodes[slot.parent];
        let roles = parent.kind.row().roles;
        let is_graphic = old_role == "graphic" && matches!(parent.kind.row().skin, Skin::Text(_));
        match parent.kind {
            Kind::Comment => return Err(Refusal::ChildOfControl(parent.kind)),
            _ if element.is_property() => return Ok(String::new()),
            _ if element.is_inert() => return Ok(neighbour.to_owned()),
            _ if is_graphic && !taken.contains("graphic") => return Ok(old_role),
            // An effect stays an effect, and goes only where there is such a property.
            kind if element.kind == Kind::Other && !is_layout(&old_role) => {
                let is_list = old_role.ends_with('s') && taken.contains(&old_role);
                let is_known = kind == Kind::Other
                    || kind.property(&old_role).is_some()
                    || OF_EVERY_NODE.contains(&&*old_role);
                return match is_list || is_known && !taken.contains(&old_role) {
                    true => Ok(old_role),
                    false => Err(Refusal::Misplaced(old_role, parent.name().to_owned())),
                };
            }
            Kind::Other => return Ok(neighbour.to_owned()),
            kind if roles.is_empty() => return Err(Refusal::ChildOfControl(kind)),
            _ => {}
        }
        let is_wanted = |role: &&Role| {
            role.takes(element.kind) && !matches!(spot, Spot::Side(side) if side != role.name)
        };
        let is_free = |role: &&Role| !role.is_single || !taken.contains(role.name);
        let free = || roles.iter().filter(is_wanted).filter(is_free);
        match (
            free().find(|role| role.name == old_role).or(free().next()),
            roles.iter().find(is_wanted),
        ) {
            (Some(role), _) => Ok(role.name.to_owned()),
            (None, Some(role)) => Err(Refusal::Taken(parent.kind, role.name)),
            (None, None) => {
                let name = Node::of(&Arc::new(element.clone()), 0).name().to_owned();
                Err(Refusal::Misplaced(name, parent.kind.to_string()))
            }
        }
    }

    /// Where in the parent's element a child of this role goes: as near to `slot` as can be.
    fn landing(&self, slot: Slot, siblings: &[usize], role: &str) -> Landing {
        let parent = &self.nodes[slot.parent].element;
        let (before, after) = siblings.split_at(slot.index);
        let is_alike = |&&sibling: &&usize| self.role_of(sibling) == role;
        let beside = |sibling: usize, step| match self.nodes[sibling].place {
            (outer, None) => Landing {
                outer: outer + step,
                inner: None,
                is_bare: true,
            },
            (outer, Some(inner)) => Landing {
                outer,
                inner: Some(inner + step),
                is_bare: false,
            },
        };
        let earlier = || before.iter().rfind(is_alike).map(|&it| beside(it, 1));
        let next = after.iter().find(is_alike).map(|&it| beside(it, 0));
        let nearest = if after.first().is_some_and(|it| is_alike(&it)) {
            next
        } else {
            earlier().or(next)
        };
        nearest.unwrap_or_else(|| {
            let empty = parent
                .children
                .iter()
                .position(|it| it.is_property() && it.name == role && it.children.is_empty());
            let outer = after
                .first()
                .map_or(parent.children.len(), |&it| self.nodes[it].place.0);
            Landing {
                outer: empty.unwrap_or(outer),
                inner: empty.map(|_| 0),
                is_bare: role.is_empty(),
            }
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Landing {
    outer: usize,
    /// Its place in the property element at `outer`.
    inner: Option<usize>,
    /// It needs no property element.
    is_bare: bool,
}

/// Whether what stands in this property is set out on the screen, and is no mere value.
fn is_layout(role: &str) -> bool {
    let mut roles = Kind::ALL.iter().flat_map(|kind| kind.row().roles);
    ["", "graphic", "buttons", "panes"].contains(&role) || roles.any(|known| known.name == role)
}

/// A copy does not take the name of a node that is still there.
fn forget_ids(element: &mut Element, ids: &HashSet<&str>) {
    if ids.is_empty() {
        return;
    } else if element
        .attribute("fx:id")
        .is_some_and(|id| ids.contains(id))
    {
        element.remove_attribute("fx:id");
    }
    element
        .children
        .iter_mut()
        .for_each(|child| forget_ids(Arc::make_mut(child), ids));
    element.refresh();
}
