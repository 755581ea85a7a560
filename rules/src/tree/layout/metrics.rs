//! The room that Modena leaves around a control's text.

use std::borrow::Cow;

use crate::tree::kind::Kind;
use crate::tree::model::Node;
use crate::tree::skin::{ACROSS, Chrome, Skin};
use crate::tree::spec::Spec;

/// So many ems, in whole pixels.
pub(super) fn ems(spec: &Spec, share: f64) -> f64 {
    ((share * spec.lettering.size * 10.0).round() / 10.0).ceil()
}

/// A node's padding and its border.
pub(super) fn insets(spec: &Spec, axis: usize) -> [f64; 2] {
    let usual = match spec.skin {
        Skin::Text(Chrome::Button) => ems(spec, [2.0 / 3.0, 1.0 / 3.0][axis]),
        Skin::Text(Chrome::Link) => ems(spec, [0.25, 1.0 / 6.0][axis]) + 1.0,
        Skin::Field => ems(spec, [0.583, 1.0 / 3.0][axis]),
        Skin::MenuBar => ems(spec, [2.0 / 3.0, 0.0][axis]),
        Skin::List | Skin::Table | Skin::Scroll | Skin::Split => 1.0,
        Skin::Placeholder => 4.0,
        _ => 0.0,
    };
    let border = spec
        .paint
        .border
        .map(|_| spec.paint.border_widths.map_or([1.0; 2], |it| it[axis]));
    let padding = spec.padding.map_or([usual; 2], |it| it[axis]);
    let whole = if matches!(
        spec.skin,
        Skin::Free | Skin::Line(_) | Skin::Stack | Skin::Border | Skin::Grid
    ) {
        f64::round
    } else {
        f64::ceil
    };
    [0, 1].map(|side| whole(padding[side] + f64::from(border.unwrap_or_default()[side])))
}

/// What lies between a control's padding and its text: a box to tick, an arrow, more padding.
pub(super) fn chrome(spec: &Spec, axis: usize) -> [f64; 2] {
    let button = ems(spec, [2.0 / 3.0, 1.0 / 3.0][axis]);
    match (spec.skin, axis) {
        (Skin::Text(Chrome::Check | Chrome::Radio), ACROSS) => {
            [ems(spec, 1.345) + ems(spec, 0.4167), 0.0]
        }
        (Skin::Text(Chrome::Menu), ACROSS) => [button, button + ems(spec, 1.38)],
        (Skin::Combo, ACROSS) => [button, button + ems(spec, 2.2)],
        (Skin::Text(Chrome::Menu) | Skin::Combo, _) => [button; 2],
        (Skin::Area, _) => [(spec.lettering.size * [0.583, 1.0 / 3.0][axis]).round() + 1.0; 2],
        _ => [0.0; 2],
    }
}

/// From each edge of a control to the room for its text.
pub fn text_inset(spec: &Spec, axis: usize) -> [f64; 2] {
    let (insets, chrome) = (insets(spec, axis), chrome(spec, axis));
    [0, 1].map(|side| insets[side] + chrome[side])
}

pub fn shown_text<'node>(node: &'node Node, spec: &Spec) -> Cow<'node, str> {
    match node.text.split_once('_') {
        _ if spec.hides_text => "".into(),
        _ if spec.skin == Skin::Placeholder => node.brief().into(),
        Some((before, after)) if spec.parses_mnemonics == Some(true) && !after.is_empty() => {
            [before, after].concat().into()
        }
        _ if node.text.is_empty() && node.kind == Kind::Other => node.name().into(),
        _ => (*node.text).into(),
    }
}
