//! The ways in which nodes are measured and drawn.

/// These index a width and a height, or an x and a y.
pub const ACROSS: usize = 0;
pub const DOWN: usize = 1;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Skin {
    /// Children stand at their own places, or at their anchors.
    Free,
    Line(usize),
    Stack,
    Border,
    Grid,
    Scroll,
    Split,
    Tabs,
    Text(Chrome),
    Field,
    Area,
    Combo,
    Slider,
    Bar,
    Wheel,
    Separator,
    Picture,
    List,
    Table,
    MenuBar,
    /// A tab, a column or a menu, which its holder sets out.
    Header,
    Placeholder,
    #[default]
    Unseen,
}

/// What surrounds a control's text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Chrome {
    Bare,
    Button,
    Check,
    Radio,
    Link,
    Menu,
}
