//! A key or button that an action can be bound to.

use bevy::prelude::*;
use bevy::reflect::Typed;
use bevy::reflect::enums::DynamicEnum;
use serde::{Deserialize, Serialize};

/// Stored by name, as `"Key KeyA"`, `"Mouse Left"` or `"Pad South"`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Control {
    /// A position on the keyboard, whatever is printed on it.
    Key(KeyCode),
    Mouse(MouseButton),
    Pad(GamepadButton),
}

impl Control {
    /// Keys that every scene relies on cannot be taken, nor can buttons that have no name.
    pub fn can_be_bound(self) -> bool {
        let reserved = [KeyCode::Escape, KeyCode::F1, KeyCode::F11].map(Self::Key);
        !reserved.contains(&self) && Self::try_from(String::from(self)).is_ok()
    }

    /// The name to show. Keys are named as on a US keyboard.
    pub fn name(self) -> String {
        match self {
            Self::Key(key) => {
                let name = format!("{key:?}");
                let prefixes = ["Key", "Digit", "Arrow"];
                let short = prefixes.iter().find_map(|prefix| name.strip_prefix(prefix));
                let name = spaced(short.unwrap_or(&name));
                match name.rsplit_once(' ') {
                    Some((key, side @ ("Left" | "Right"))) => {
                        format!("{side} {}", key.replace("Control", "Ctrl"))
                    }
                    _ => name,
                }
            }
            Self::Mouse(button) => format!("{button:?} click"),
            Self::Pad(button) => match button {
                GamepadButton::South => "A / Cross".into(),
                GamepadButton::East => "B / Circle".into(),
                GamepadButton::West => "X / Square".into(),
                GamepadButton::North => "Y / Triangle".into(),
                GamepadButton::LeftTrigger => "Left bumper".into(),
                GamepadButton::RightTrigger => "Right bumper".into(),
                GamepadButton::LeftTrigger2 => "Left trigger".into(),
                GamepadButton::RightTrigger2 => "Right trigger".into(),
                other => spaced(&format!("{other:?}")).replace("D Pad", "D-pad"),
            },
        }
    }
}

/// `PageUp` becomes `Page Up`.
fn spaced(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && !words.is_empty() {
            words.push(' ');
        }
        words.push(letter);
    }
    words
}

impl From<Control> for String {
    fn from(control: Control) -> Self {
        match control {
            Control::Key(key) => format!("Key {key:?}"),
            Control::Mouse(button) => format!("Mouse {button:?}"),
            Control::Pad(button) => format!("Pad {button:?}"),
        }
    }
}

impl TryFrom<String> for Control {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let control = match text.split_once(' ') {
            Some(("Key", name)) => variant(name).map(Self::Key),
            Some(("Mouse", name)) => variant(name).map(Self::Mouse),
            Some(("Pad", name)) => variant(name).map(Self::Pad),
            _ => None,
        };
        control.ok_or_else(|| format!("there is no control called {text:?}"))
    }
}

/// The variant of one of Bevy's enums that has this name.
fn variant<Button: FromReflect + Typed>(name: &str) -> Option<Button> {
    // `from_reflect` panics on a name that it does not know.
    Button::type_info().as_enum().ok()?.variant(name)?;
    Button::from_reflect(&DynamicEnum::new(name, ()))
}
