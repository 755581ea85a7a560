//! The properties that the editor understands. A row gives the inspector its editor, and says
//! what the value does to the preview.

use Value::{Choice, Flag, Handler, Number, Size, Text, Whole};

use super::literals::{LONGEST, colour, escape, is_identifier, number, numbers, shares};
use super::skin::{ACROSS, DOWN};
use super::spec::Spec;
use super::spec::{Grow, USE_PREFERRED};

/// JavaFX's `Double.MAX_VALUE`, as Scene Builder writes it.
const LARGEST_SIZE: &str = "1.7976931348623157E308";
/// Of a GridPane, each way.
pub const MAX_TRACKS: usize = 10_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Value {
    Text,
    /// A Java name.
    Id,
    Class,
    Handler,
    Number,
    /// A number, `pref` or `max`.
    Size,
    /// From this one up.
    Whole(usize),
    Numbers,
    /// With the value that it has when unset.
    Flag(bool),
    Choice(&'static [&'static str]),
    Colour,
    Insets,
    Font,
    Tooltip,
    /// CSS, or a list of names.
    Words,
    /// `@file`, which is never opened.
    Location,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Section {
    Content,
    Code,
    Place,
    Layout,
    Looks,
}

#[derive(Debug)]
pub struct Property {
    /// As FXML spells it.
    pub name: &'static str,
    pub label: &'static str,
    pub value: Value,
    pub section: Section,
    pub(super) apply: fn(&mut Spec, &str),
}

pub type Properties = &'static [Property];

/// A group of rows, each `"name", "Label", Value, Section => what it does`.
macro_rules! properties {
    ($($group:ident { $($name:expr, $label:literal, $value:expr, $section:ident $(=> $apply:expr)?;)* })*) => {$(
        pub const $group: Properties = &[$(Property {
            name: $name,
            label: $label,
            value: $value,
            section: Section::$section,
            apply: properties!(@apply $($apply)?),
        }),*];
    )*};
    (@apply) => { |_, _| {} };
    (@apply $apply:expr) => { $apply };
}

const POSITIONS: Value = Choice(&[
    "TOP_LEFT",
    "TOP_CENTER",
    "TOP_RIGHT",
    "CENTER_LEFT",
    "CENTER",
    "CENTER_RIGHT",
    "BOTTOM_LEFT",
    "BOTTOM_CENTER",
    "BOTTOM_RIGHT",
    "BASELINE_LEFT",
    "BASELINE_CENTER",
    "BASELINE_RIGHT",
]);
const SIDEWAYS: Value = Choice(&["LEFT", "CENTER", "RIGHT"]);
const UPRIGHT: Value = Choice(&["TOP", "CENTER", "BASELINE", "BOTTOM"]);
const PRIORITY: Value = Choice(&["ALWAYS", "SOMETIMES", "NEVER"]);
const BAR_POLICY: Value = Choice(&["AS_NEEDED", "ALWAYS", "NEVER"]);

#[rustfmt::skip]
properties! {
    ANY { "fx:id", "fx:id", Value::Id, Code; }
    ROOT { "fx:controller", "Controller", Value::Class, Code; }
    STYLED {
        "styleClass", "Style classes", Value::Words, Looks;
        "style", "Style", Value::Words, Looks => Spec::set_style;
    }
    SWITCHED { "disable", "Disabled", Flag(false), Looks => |it, v| it.is_disabled = flag(v); }
    NODE {
        "visible", "Visible", Flag(true), Looks => |it, v| it.is_hidden = is_false(v);
        "managed", "Takes room", Flag(true), Looks => |it, v| it.is_unmanaged = is_false(v);
        "onMouseClicked", "On click", Handler, Code;
        "onKeyPressed", "On key", Handler, Code;
    }
    WIDTHS {
        "prefWidth", "Width", Size, Layout => |it, v| it.preferred[ACROSS] = size(v);
        "minWidth", "Min width", Size, Layout => |it, v| it.least[ACROSS] = size(v);
        "maxWidth", "Max width", Size, Layout => |it, v| it.most[ACROSS] = size(v);
    }
    HEIGHTS {
        "prefHeight", "Height", Size, Layout => |it, v| it.preferred[DOWN] = size(v);
        "minHeight", "Min height", Size, Layout => |it, v| it.least[DOWN] = size(v);
        "maxHeight", "Max height", Size, Layout => |it, v| it.most[DOWN] = size(v);
    }
    PADDED { "padding", "Padding", Value::Insets, Layout => Spec::set_padding; }
    TIP { "tooltip", "Tooltip", Value::Tooltip, Content; }
    ACTION { "onAction", "On action", Handler, Code; }
    ALIGNED { "alignment", "Alignment", POSITIONS, Layout => Spec::set_alignment; }
    ORIENTED {
        "orientation", "Orientation", Choice(&["HORIZONTAL", "VERTICAL"]), Layout => |it, v| it.is_vertical = is(v, "VERTICAL");
    }

    TEXT { "text", "Text", Text, Content; }
    MNEMONIC {
        "mnemonicParsing", "_ marks a key", Flag(true), Content => |it, v| it.parses_mnemonics = Some(flag(v));
    }
    FONT { "font", "Font", Value::Font, Looks => Spec::set_font; }
    WRAPPING { "wrapText", "Wrap text", Flag(false), Content => |it, v| it.wraps = flag(v); }
    LABELED {
        "textFill", "Text colour", Value::Colour, Looks => |it, v| it.paint.text = colour(v);
        "contentDisplay", "Graphic at", Choice(&["LEFT", "TOP", "RIGHT", "BOTTOM", "CENTER", "GRAPHIC_ONLY", "TEXT_ONLY"]), Layout
            => Spec::set_graphic_side;
        "graphicTextGap", "Graphic gap", Number, Layout => |it, v| it.spacing = [number(v); 2];
    }
    SELECTABLE { "selected", "Selected", Flag(false), Content => |it, v| it.is_selected = flag(v); }
    PROMPT { "promptText", "Prompt text", Text, Content; }
    TYPED {
        "text", "Text", Text, Content => |it, v| it.typed = Some(v.into());
        "editable", "Editable", Flag(true), Content;
        "prefColumnCount", "Columns", Whole(0), Layout => |it, v| it.letters[ACROSS] = number(v);
    }
    LINES { "prefRowCount", "Rows", Whole(0), Layout => |it, v| it.letters[DOWN] = number(v); }
    COMBO { "editable", "Editable", Flag(false), Content => |it, v| it.is_editable = flag(v); }
    RANGE {
        "min", "Least", Number, Content => |it, v| it.range[0] = number(v);
        "max", "Most", Number, Content => |it, v| it.range[1] = number(v);
        "value", "Value", Number, Content => |it, v| it.amount = number(v);
    }
    PROGRESS { "progress", "Progress", Number, Content => |it, v| it.amount = number(v); }
    PICTURE {
        "fitWidth", "Width", Number, Layout => |it, v| it.preferred[ACROSS] = number(v).filter(|it| *it > 0.0);
        "fitHeight", "Height", Number, Layout => |it, v| it.preferred[DOWN] = number(v).filter(|it| *it > 0.0);
        "preserveRatio", "Keep shape", Flag(false), Layout;
    }
    SOURCE { "url", "File", Value::Location, Content; }

    SPACED { "spacing", "Spacing", Number, Layout => |it, v| it.spacing = [number(v); 2]; }
    FILLS_ACROSS { "fillWidth", "Fill width", Flag(true), Layout => |it, v| it.fills[ACROSS] = Some(!is_false(v)); }
    FILLS_DOWN { "fillHeight", "Fill height", Flag(true), Layout => |it, v| it.fills[DOWN] = Some(!is_false(v)); }
    GAPS {
        "hgap", "Column gap", Number, Layout => |it, v| it.spacing[ACROSS] = number(v);
        "vgap", "Row gap", Number, Layout => |it, v| it.spacing[DOWN] = number(v);
    }
    COLUMN {
        "hgrow", "Grow", PRIORITY, Layout => |it, v| it.grows[ACROSS] = grow(v);
        "percentWidth", "Per cent", Number, Layout => |it, v| it.amount = number(v);
        "halignment", "Alignment", SIDEWAYS, Layout => |it, v| it.stands[ACROSS] = Some(shares(v)[ACROSS]);
    }
    ROW {
        "vgrow", "Grow", PRIORITY, Layout => |it, v| it.grows[DOWN] = grow(v);
        "percentHeight", "Per cent", Number, Layout => |it, v| it.amount = number(v);
        "valignment", "Alignment", UPRIGHT, Layout => |it, v| it.stands[DOWN] = Some(shares(v)[DOWN]);
    }
    SCROLLING {
        "fitToWidth", "Fit to width", Flag(false), Layout => |it, v| it.fills[ACROSS] = Some(flag(v));
        "fitToHeight", "Fit to height", Flag(false), Layout => |it, v| it.fills[DOWN] = Some(flag(v));
        "hbarPolicy", "Bar across", BAR_POLICY, Layout => |it, v| it.bars[ACROSS] = policy(v);
        "vbarPolicy", "Bar down", BAR_POLICY, Layout => |it, v| it.bars[DOWN] = policy(v);
    }
    SPLITTING {
        "dividerPositions", "Dividers", Value::Numbers, Layout => |it, v| it.dividers = numbers(v).unwrap_or_default();
    }
    TABBED {
        "tabClosingPolicy", "Closing", Choice(&["SELECTED_TAB", "ALL_TABS", "UNAVAILABLE"]), Content
            => |it, v| it.closes = (!is(v, "SELECTED_TAB")).then(|| is(v, "ALL_TABS"));
    }
    TAB { "closable", "Closable", Flag(true), Content => |it, v| it.closes = Some(!is_false(v)); }

    IN_PANE {
        "layoutX", "X", Number, Place => |it, v| it.position[ACROSS] = number(v).unwrap_or(0.0);
        "layoutY", "Y", Number, Place => |it, v| it.position[DOWN] = number(v).unwrap_or(0.0);
    }
    IN_ANCHOR_PANE {
        "AnchorPane.leftAnchor", "Left anchor", Number, Place => |it, v| it.anchors[ACROSS][0] = number(v);
        "AnchorPane.rightAnchor", "Right anchor", Number, Place => |it, v| it.anchors[ACROSS][1] = number(v);
        "AnchorPane.topAnchor", "Top anchor", Number, Place => |it, v| it.anchors[DOWN][0] = number(v);
        "AnchorPane.bottomAnchor", "Bottom anchor", Number, Place => |it, v| it.anchors[DOWN][1] = number(v);
    }
    IN_HBOX {
        "HBox.hgrow", "Grow", PRIORITY, Place => |it, v| it.grows[ACROSS] = grow(v);
        "HBox.margin", "Margin", Value::Insets, Place => Spec::set_margin;
    }
    IN_VBOX {
        "VBox.vgrow", "Grow", PRIORITY, Place => |it, v| it.grows[DOWN] = grow(v);
        "VBox.margin", "Margin", Value::Insets, Place => Spec::set_margin;
    }
    IN_STACK_PANE {
        "StackPane.alignment", "Stands at", POSITIONS, Place => |it, v| it.stands = shares(v).map(Some);
        "StackPane.margin", "Margin", Value::Insets, Place => Spec::set_margin;
    }
    IN_BORDER_PANE {
        "BorderPane.alignment", "Stands at", POSITIONS, Place => |it, v| it.stands = shares(v).map(Some);
        "BorderPane.margin", "Margin", Value::Insets, Place => Spec::set_margin;
    }
    IN_GRID_PANE {
        "GridPane.columnIndex", "Column", Whole(0), Place => |it, v| it.cell[ACROSS] = track(v);
        "GridPane.rowIndex", "Row", Whole(0), Place => |it, v| it.cell[DOWN] = track(v);
        "GridPane.columnSpan", "Column span", Whole(1), Place => |it, v| it.span[ACROSS] = span(v);
        "GridPane.rowSpan", "Row span", Whole(1), Place => |it, v| it.span[DOWN] = span(v);
        "GridPane.hgrow", "Grow across", PRIORITY, Place => |it, v| it.grows[ACROSS] = grow(v);
        "GridPane.vgrow", "Grow down", PRIORITY, Place => |it, v| it.grows[DOWN] = grow(v);
        "GridPane.halignment", "Across", SIDEWAYS, Place => |it, v| it.stands[ACROSS] = Some(shares(v)[ACROSS]);
        "GridPane.valignment", "Down", UPRIGHT, Place => |it, v| it.stands[DOWN] = Some(shares(v)[DOWN]);
        "GridPane.margin", "Margin", Value::Insets, Place => Spec::set_margin;
    }
}

impl Value {
    /// What FXML takes for something typed, if that is a value of this sort.
    pub(super) fn spelled(self, typed: &str) -> Option<String> {
        let as_typed = |is_right: bool| is_right.then(|| typed.to_owned());
        match self {
            Self::Id => as_typed(is_identifier(typed)),
            Self::Class => as_typed(typed.split('.').all(is_identifier)),
            Handler => Some(typed.trim_start_matches('#'))
                .filter(|it| is_identifier(it))
                .map(|it| format!("#{it}")),
            Size if ["pref", "USE_PREF_SIZE", "-Infinity"]
                .iter()
                .any(|it| is(typed, it)) =>
            {
                Some("-Infinity".into())
            }
            Size if ["max", "MAX_VALUE", "Infinity"]
                .iter()
                .any(|it| is(typed, it)) =>
            {
                Some(LARGEST_SIZE.into())
            }
            Number | Size => as_typed(number(typed).is_some()),
            Whole(1) if is(typed, "REMAINING") => Some(i32::MAX.to_string()),
            Whole(least) => as_typed(typed.parse().is_ok_and(|it: i32| it >= least as i32)),
            Self::Numbers => {
                numbers(typed).map(|all| Vec::from_iter(all.iter().map(f64::to_string)).join(", "))
            }
            Flag(_) => ["true", "false"]
                .into_iter()
                .find(|it| is(typed, it))
                .map(str::to_owned),
            Choice(choices) => choices
                .iter()
                .find(|it| is(&typed.replace([' ', '-'], "_"), it))
                .map(|&it| it.to_owned()),
            Self::Colour => colour(typed).map(|[red, green, blue, opacity]| match typed {
                // JavaFX knows fewer of CSS's functions and names than we do.
                _ if typed.starts_with('#')
                    || typed.chars().all(char::is_alphabetic) && !is(typed, "rebeccapurple") =>
                {
                    typed.to_owned()
                }
                _ => format!("#{red:02x}{green:02x}{blue:02x}{opacity:02x}"),
            }),
            Self::Location if typed.contains(':') || typed.starts_with('@') => as_typed(true),
            Self::Location => Some(format!("@{typed}")),
            _ => Some(escape(typed)),
        }
    }

    /// A value from a file, as people would type it.
    pub fn worded(self, written: &str) -> &str {
        match self {
            Size if size(written) == Some(USE_PREFERRED) => "pref",
            Size if size(written) == Some(f64::INFINITY) => "max",
            Number | Size => written.strip_suffix(".0").unwrap_or(written),
            Handler => written.strip_prefix('#').unwrap_or(written),
            _ => written,
        }
    }

    pub fn expected(self) -> String {
        match self {
            Self::Id | Handler => "a Java name, such as saveButton".into(),
            Self::Class => "a Java class, such as app.MainController".into(),
            Number => "a number, such as 12 or 0.5".into(),
            Size => "a number, pref or max".into(),
            Whole(least) => format!("a whole number from {least}"),
            Self::Numbers => "numbers, such as 0.3, 0.7".into(),
            Flag(_) => "true or false".into(),
            Choice(choices) => format!("one of {}", choices.join(", ")),
            Self::Colour => "a colour, such as #1f9d4b or teal".into(),
            Self::Insets => "1, 2 or 4 numbers: top, right, bottom, left".into(),
            Self::Font => "a size, or a name and a size, such as System Bold 18".into(),
            _ => "text".into(),
        }
    }
}

fn is(written: &str, word: &str) -> bool {
    written.trim().eq_ignore_ascii_case(word)
}

fn flag(written: &str) -> bool {
    is(written, "true")
}

fn is_false(written: &str) -> bool {
    is(written, "false")
}

fn size(written: &str) -> Option<f64> {
    match written.trim() {
        "-Infinity" | "USE_PREF_SIZE" | "NEGATIVE_INFINITY" => Some(USE_PREFERRED),
        "Infinity" | "MAX_VALUE" | "POSITIVE_INFINITY" => Some(f64::INFINITY),
        // -1 asks for the size that JavaFX works out.
        _ => number(written).filter(|&it| it != -1.0).map(|it| {
            if it == LONGEST {
                f64::INFINITY
            } else {
                it.max(0.0)
            }
        }),
    }
}

fn track(written: &str) -> usize {
    written.trim().parse().unwrap_or(0).min(MAX_TRACKS - 1)
}

/// 0 stands for all the tracks that remain.
fn span(written: &str) -> usize {
    match written.trim().parse() {
        Ok(span) if span < MAX_TRACKS => span,
        Err(_) if !is(written, "REMAINING") => 1,
        _ => 0,
    }
}

fn grow(written: &str) -> Grow {
    match written {
        _ if is(written, "ALWAYS") => Grow::Always,
        _ if is(written, "SOMETIMES") => Grow::Sometimes,
        _ => Grow::Never,
    }
}

fn policy(written: &str) -> Option<bool> {
    (is(written, "ALWAYS") || is(written, "NEVER")).then(|| is(written, "ALWAYS"))
}
