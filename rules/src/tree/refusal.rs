//! Why an edit is not made.

use super::kind::Kind;
use super::limits::{MAX_CHILDREN, MAX_DEPTH, MAX_NODES, MAX_TEXT, SIZE_LIMIT};
use super::literals::unwritable_character;
use crate::files::MIB;
use crate::text::thousands;

/// The rule that an edit, a move or a line of a file would break.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the {0} is full: it holds at most {MAX_CHILDREN} children")]
    Full(Kind),
    #[error("the root is full: an AnchorPane holds only one child")]
    SecondChildOfRoot,
    #[error("a {0} is a control, and cannot have children")]
    ChildOfControl(Kind),
    #[error("that would leave a hole: the next free child number is {next}")]
    Hole { next: usize },
    #[error("there is no child {number}: the {parent} has {}", children_in_words(*.count))]
    NoSuchChild {
        parent: Kind,
        number: usize,
        count: usize,
    },
    #[error("the {0} is a container, and cannot have text")]
    TextOnContainer(Kind),
    #[error("text must be one line")]
    LineBreak,
    #[error("text cannot hold the character U+0000")]
    ZeroCharacter,
    #[error("text is limited to {} characters", thousands(MAX_TEXT as u64))]
    TextTooLong,
    #[error("the cursor is already at the root, which has no parent")]
    AboveRoot,
    #[error("the root always stays where it is")]
    RootStays,
    #[error("the root must be an AnchorPane")]
    RootKind,
    #[error("only the root can be an AnchorPane")]
    NestedAnchorPane,
    #[error("a box cannot move into itself")]
    IntoItself,
    #[error("nothing can stand outside the root")]
    OutsideRoot,
    #[error("there is no box before it to move into")]
    NothingBefore,
    #[error("the depth is limited to {MAX_DEPTH} levels")]
    TooDeep,
    #[error("a tree is limited to {} nodes", thousands(MAX_NODES as u64))]
    TooManyNodes,
    #[error("the tree's file would be over the limit of {} MiB", SIZE_LIMIT / MIB)]
    TooLarge,
    #[error("a .txt tree has no {0}")]
    NotPlain(String),
    #[error("a {0} cannot stand in a {1}")]
    Misplaced(String, String),
    #[error("the {0} has no free place: its {1} is taken")]
    Taken(Kind, &'static str),
    #[error("{0:?} will not do: expected {1}")]
    BadValue(String, String),
    #[error("{0:?} is not a name that this file can hold")]
    BadName(String),
    #[error("FXML cannot store the character U+{:04X}", u32::from(*.0))]
    Unwritable(char),
    #[error(
        "a comment cannot hold `--` or a character that the file's encoding lacks, or end in `-`"
    )]
    BadComment,
    #[error("only nodes with one parent can be wrapped together")]
    NotSiblings,
    #[error("a {1} may have no {0}: remove that first")]
    Doubtful(String, Kind),
    #[error("{0} has a meaning only in a {1}")]
    OtherParent(String, Kind),
    #[error("no node has the fx:id {0:?}")]
    NoSuchId(String),
    #[error("{1} nodes have the fx:id {0:?}")]
    SharedId(String, usize),
}

impl Refusal {
    /// Whether it is only a rule of a `.txt` tree, which FXML does not have.
    pub fn is_plain_rule(&self) -> bool {
        matches!(
            self,
            Self::Full(_) | Self::SecondChildOfRoot | Self::NestedAnchorPane | Self::NotPlain(_)
        )
    }

    /// The reason as a whole sentence, for when it stands alone.
    pub fn sentence(&self) -> String {
        crate::text::sentence(self)
    }
}

fn children_in_words(count: usize) -> String {
    match count {
        0 => "no children".to_owned(),
        1 => "only 1 child".to_owned(),
        _ => format!("only {count} children"),
    }
}

impl Kind {
    /// Whether, in a plain tree, it has room for a child at this index.
    pub fn admits(self, index: usize) -> Result<(), Refusal> {
        match self {
            _ if index < self.capacity() => Ok(()),
            Self::AnchorPane => Err(Refusal::SecondChildOfRoot),
            Self::HBox | Self::VBox => Err(Refusal::Full(self)),
            _ => Err(Refusal::ChildOfControl(self)),
        }
    }
}

pub fn check_text(text: &str) -> Result<(), Refusal> {
    unwritable_character(text).map_or(Ok(()), |character| Err(Refusal::Unwritable(character)))
}
