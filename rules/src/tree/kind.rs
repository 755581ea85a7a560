//! The classes that the editor understands. A row feeds the palette, the inspector and the preview.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::limits::MAX_CHILDREN;
use super::property::*;
use super::skin::{ACROSS, Chrome, DOWN, Skin};

/// A page of the palette. A part is added from the inspector of what holds it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Group {
    #[default]
    Basic,
    Panes,
    Inputs,
    Views,
    Part,
}

/// A property that holds other nodes.
#[derive(Debug, PartialEq, Eq)]
pub struct Role {
    pub name: &'static str,
    /// Where this is empty, it takes any node that can be seen.
    pub parts: &'static [Kind],
    pub is_single: bool,
}

const fn many(name: &'static str, parts: &'static [Kind]) -> Role {
    let is_single = false;
    Role {
        name,
        parts,
        is_single,
    }
}

const fn one(name: &'static str, parts: &'static [Kind]) -> Role {
    Role {
        is_single: true,
        ..many(name, parts)
    }
}

const CHILDREN: &[Role] = &[many("children", &[])];
const CONTENT: &[Role] = &[one("content", &[])];
const MENU_ITEMS: &[Role] = &[many(
    "items",
    &[
        Kind::MenuItem,
        Kind::CheckMenuItem,
        Kind::SeparatorMenuItem,
        Kind::Menu,
    ],
)];
const COLUMNS: &[Role] = &[many("columns", &[Kind::TableColumn])];
const BORDERS: &[Role] = &[
    one("center", &[]),
    one("top", &[]),
    one("left", &[]),
    one("right", &[]),
    one("bottom", &[]),
];
const CELLS: &[Role] = &[
    many("children", &[]),
    many("columnConstraints", &[Kind::ColumnConstraints]),
    many("rowConstraints", &[Kind::RowConstraints]),
];

type Groups = &'static [Properties];

const BARE: Groups = &[ANY];
const SHOWN: Groups = &[ANY, SWITCHED, NODE, STYLED];
const REGION: Groups = &[ANY, WIDTHS, HEIGHTS, PADDED, SWITCHED, NODE, STYLED];
const CONTROL: Groups = &[ANY, TIP, WIDTHS, HEIGHTS, PADDED, SWITCHED, NODE, STYLED];
const ITEM: Groups = &[ANY, SWITCHED, STYLED];
const LABEL: Groups = &[TEXT, WRAPPING, FONT, ALIGNED, LABELED];
const BUTTON: Groups = &[TEXT, ACTION, WRAPPING, MNEMONIC, FONT, ALIGNED, LABELED];
const TOGGLE: Groups = &[
    TEXT, SELECTABLE, ACTION, WRAPPING, MNEMONIC, FONT, ALIGNED, LABELED,
];
const FIELD: Groups = &[PROMPT, TYPED, ACTION, FONT, ALIGNED];

pub struct Row {
    name: &'static str,
    package: &'static str,
    pub group: Group,
    /// Its name in the Phosphor set.
    pub icon: &'static str,
    pub purpose: &'static str,
    pub skin: Skin,
    /// A child with no property element around it is in the first.
    pub roles: &'static [Role],
    /// The first is its text, if that is text.
    own: Groups,
    inherited: Groups,
    of_children: Groups,
}

macro_rules! kinds {
    ($($kind:ident $package:literal $group:ident $icon:literal $purpose:literal,
        $skin:expr, $roles:expr, $own:expr, $inherited:expr, $of_children:expr;)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Kind { $($kind),* }

        static ROWS: &[Row] = &[$(Row {
            name: stringify!($kind),
            package: $package,
            group: Group::$group,
            icon: $icon,
            purpose: $purpose,
            skin: $skin,
            roles: $roles,
            own: $own,
            inherited: $inherited,
            of_children: $of_children,
        }),*];

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            fn of_name(name: &str) -> Self {
                match name {
                    $(stringify!($kind) if !$package.is_empty() => Self::$kind,)*
                    _ => Self::Other,
                }
            }
        }
    };
}

#[rustfmt::skip]
kinds! {
    HBox "javafx.scene.layout" Basic "COLUMNS" "Lines up its children from left to right.",
        Skin::Line(ACROSS), CHILDREN, &[SPACED, ALIGNED, FILLS_DOWN], REGION, &[IN_HBOX];
    VBox "javafx.scene.layout" Basic "ROWS" "Stacks its children from top to bottom.",
        Skin::Line(DOWN), CHILDREN, &[SPACED, ALIGNED, FILLS_ACROSS], REGION, &[IN_VBOX];
    Button "javafx.scene.control" Basic "CURSOR_CLICK" "Something to press.",
        Skin::Text(Chrome::Button), &[], BUTTON, CONTROL, &[];
    Label "javafx.scene.control" Basic "TEXT_T" "Text to read.",
        Skin::Text(Chrome::Bare), &[], LABEL, CONTROL, &[];
    TextArea "javafx.scene.control" Basic "TEXTBOX" "A place to type, with a prompt.",
        Skin::Area, &[], &[PROMPT, TYPED, LINES, WRAPPING, FONT], CONTROL, &[];

    AnchorPane "javafx.scene.layout" Panes "ANCHOR_SIMPLE" "Ties its children to its edges.",
        Skin::Free, CHILDREN, &[], REGION, &[IN_PANE, IN_ANCHOR_PANE];
    Pane "javafx.scene.layout" Panes "RECTANGLE" "Leaves its children where you put them.",
        Skin::Free, CHILDREN, &[], REGION, &[IN_PANE];
    StackPane "javafx.scene.layout" Panes "STACK" "Lays its children over one another.",
        Skin::Stack, CHILDREN, &[ALIGNED], REGION, &[IN_STACK_PANE];
    BorderPane "javafx.scene.layout" Panes "LAYOUT" "A centre, with a child at each side.",
        Skin::Border, BORDERS, &[], REGION, &[IN_BORDER_PANE];
    GridPane "javafx.scene.layout" Panes "GRID_NINE" "Rows and columns of cells.",
        Skin::Grid, CELLS, &[GAPS, ALIGNED], REGION, &[IN_GRID_PANE];
    ScrollPane "javafx.scene.control" Panes "MOUSE_SCROLL" "Scrolls one child that is too large.",
        Skin::Scroll, CONTENT, &[SCROLLING], CONTROL, &[];
    SplitPane "javafx.scene.control" Panes "SQUARE_SPLIT_HORIZONTAL" "Parts its children by dividers.",
        Skin::Split, &[many("items", &[])], &[ORIENTED, SPLITTING], CONTROL, &[];
    TabPane "javafx.scene.control" Panes "TABS" "Shows one of its tabs at a time.",
        Skin::Tabs, &[many("tabs", &[Kind::Tab])], &[TABBED], CONTROL, &[];
    Region "javafx.scene.layout" Panes "SELECTION" "Empty room, which can grow.",
        Skin::Free, &[], &[], REGION, &[];

    TextField "javafx.scene.control" Inputs "CURSOR_TEXT" "One line to type in.",
        Skin::Field, &[], FIELD, CONTROL, &[];
    PasswordField "javafx.scene.control" Inputs "PASSWORD" "A line that hides what is typed.",
        Skin::Field, &[], FIELD, CONTROL, &[];
    CheckBox "javafx.scene.control" Inputs "CHECK_SQUARE" "A choice of on or off.",
        Skin::Text(Chrome::Check), &[], TOGGLE, CONTROL, &[];
    RadioButton "javafx.scene.control" Inputs "RADIO_BUTTON" "One choice among several.",
        Skin::Text(Chrome::Radio), &[], TOGGLE, CONTROL, &[];
    ToggleButton "javafx.scene.control" Inputs "TOGGLE_RIGHT" "A button that stays down.",
        Skin::Text(Chrome::Button), &[], TOGGLE, CONTROL, &[];
    ComboBox "javafx.scene.control" Inputs "CARET_CIRCLE_DOWN" "A list that drops down.",
        Skin::Combo, &[], &[PROMPT, COMBO, ACTION], CONTROL, &[];
    ChoiceBox "javafx.scene.control" Inputs "CARET_UP_DOWN" "A short list that drops down.",
        Skin::Combo, &[], &[ACTION], CONTROL, &[];
    Slider "javafx.scene.control" Inputs "SLIDERS_HORIZONTAL" "A number to drag.",
        Skin::Slider, &[], &[RANGE, ORIENTED], CONTROL, &[];
    Hyperlink "javafx.scene.control" Inputs "LINK" "Text to press.",
        Skin::Text(Chrome::Link), &[], BUTTON, CONTROL, &[];

    ListView "javafx.scene.control" Views "LIST_BULLETS" "A list that the program fills.",
        Skin::List, &[], &[], CONTROL, &[];
    TreeView "javafx.scene.control" Views "TREE_VIEW" "A tree that the program fills.",
        Skin::List, &[], &[], CONTROL, &[];
    TableView "javafx.scene.control" Views "TABLE" "A table, with columns.",
        Skin::Table, COLUMNS, &[], CONTROL, &[];
    MenuBar "javafx.scene.control" Views "BROWSER" "A row of menus.",
        Skin::MenuBar, &[many("menus", &[Kind::Menu])], &[], CONTROL, &[];
    MenuButton "javafx.scene.control" Views "DOTS_THREE_CIRCLE" "A button that opens a menu.",
        Skin::Text(Chrome::Menu), MENU_ITEMS, BUTTON, CONTROL, &[];
    ImageView "javafx.scene.image" Views "IMAGE" "A picture.",
        Skin::Picture, &[one("image", &[Kind::Image])], &[PICTURE], SHOWN, &[];
    ProgressBar "javafx.scene.control" Views "BATTERY_MEDIUM" "Progress, as a bar.",
        Skin::Bar, &[], &[PROGRESS], CONTROL, &[];
    ProgressIndicator "javafx.scene.control" Views "CIRCLE_NOTCH" "Progress, as a wheel.",
        Skin::Wheel, &[], &[PROGRESS], CONTROL, &[];
    Separator "javafx.scene.control" Views "MINUS" "A line between things.",
        Skin::Separator, &[], &[ORIENTED], CONTROL, &[];

    Tab "javafx.scene.control" Part "FOLDER_SIMPLE" "One page of a TabPane.",
        Skin::Header, CONTENT, &[TEXT, TIP, TAB], ITEM, &[];
    TableColumn "javafx.scene.control" Part "COLUMNS_PLUS_RIGHT" "One column of a table.",
        Skin::Header, COLUMNS, &[TEXT, WIDTHS, STYLED], BARE, &[];
    Menu "javafx.scene.control" Part "LIST" "A menu of items.",
        Skin::Header, MENU_ITEMS, &[TEXT, MNEMONIC], ITEM, &[];
    MenuItem "javafx.scene.control" Part "CARET_RIGHT" "A command in a menu.",
        Skin::Unseen, &[], &[TEXT, ACTION, MNEMONIC], ITEM, &[];
    CheckMenuItem "javafx.scene.control" Part "CHECK" "A choice in a menu.",
        Skin::Unseen, &[], &[TEXT, SELECTABLE, ACTION, MNEMONIC], ITEM, &[];
    SeparatorMenuItem "javafx.scene.control" Part "MINUS" "A line in a menu.",
        Skin::Unseen, &[], &[], ITEM, &[];
    ColumnConstraints "javafx.scene.layout" Part "ARROWS_HORIZONTAL" "The size of one column.",
        Skin::Unseen, &[], &[WIDTHS, COLUMN, FILLS_ACROSS], BARE, &[];
    RowConstraints "javafx.scene.layout" Part "ARROWS_VERTICAL" "The size of one row.",
        Skin::Unseen, &[], &[HEIGHTS, ROW, FILLS_DOWN], BARE, &[];
    Image "javafx.scene.image" Part "FILE_IMAGE" "The file of a picture.",
        Skin::Unseen, &[], &[SOURCE], BARE, &[];

    Comment "" Part "CHAT_TEXT" "A note for those who read the file.",
        Skin::Unseen, &[], &[], &[], &[];
    Other "" Part "PUZZLE_PIECE" "It is kept as it is written.",
        Skin::Placeholder, &[], &[], BARE, &[];
}

impl Kind {
    /// Every kind of a plain tree but the root's.
    pub const ADDABLE: [Self; 5] = [
        Self::HBox,
        Self::VBox,
        Self::Button,
        Self::Label,
        Self::TextArea,
    ];

    pub fn row(self) -> &'static Row {
        &ROWS[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.row().name
    }

    pub fn package(self) -> Option<&'static str> {
        Some(self.row().package).filter(|package| !package.is_empty())
    }

    /// The kind of a plain tree with this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let mut kinds = Self::ADDABLE.into_iter().chain([Self::AnchorPane]);
        kinds.find(|kind| kind.name().eq_ignore_ascii_case(name))
    }

    /// From `HBox` or `javafx.scene.layout.HBox`.
    pub fn of_class(class: &str) -> Self {
        match class.rsplit_once('.') {
            None => Self::of_name(class),
            Some((package, name)) if Self::of_name(name).package() == Some(package) => {
                Self::of_name(name)
            }
            Some(_) => Self::Other,
        }
    }

    pub fn is_plain(self) -> bool {
        self == Self::AnchorPane || Self::ADDABLE.contains(&self)
    }

    /// Whether nothing can be put in it.
    pub fn is_control(self) -> bool {
        self.row().roles.is_empty()
    }

    pub fn properties(self) -> impl Iterator<Item = &'static Property> {
        let Row { own, inherited, .. } = self.row();
        own.iter().chain(*inherited).copied().flatten()
    }

    /// Those that it reads from its children, such as `GridPane.rowIndex`.
    pub fn child_properties(self) -> impl Iterator<Item = &'static Property> {
        self.row().of_children.iter().copied().flatten()
    }

    pub fn property(self, name: &str) -> Option<&'static Property> {
        self.properties().find(|property| property.name == name)
    }

    pub fn child_property(self, name: &str) -> Option<&'static Property> {
        self.child_properties()
            .find(|property| property.name == name)
    }

    /// The property that holds a node's text.
    pub fn text_property(self) -> Option<&'static Property> {
        self.properties()
            .next()
            .filter(|first| first.value == Value::Text)
    }

    /// How many children it may have in a plain tree.
    pub fn capacity(self) -> usize {
        match self {
            Self::AnchorPane => 1,
            Self::HBox | Self::VBox => MAX_CHILDREN,
            _ => 0,
        }
    }

    /// Whether it fills the space that it is offered. The rest stay as large as their text.
    pub fn stretches(self) -> bool {
        !matches!(self.row().skin, Skin::Text(_))
    }
}

impl Role {
    /// A class that we do not know may be anything.
    pub fn takes(&self, kind: Kind) -> bool {
        kind == Kind::Other
            || self.parts.contains(&kind)
            || self.parts.is_empty() && kind.row().group != Group::Part
    }
}

impl Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}
