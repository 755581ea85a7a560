//! Where the classes that we know are found.

use crate::tree::kind::Kind;

pub const FX_NAMESPACE: &str = "http://javafx.com/fxml/1";

/// Classes that serve as values, and are no [`Kind`].
const VALUE_CLASSES: [(&str, &[&str]); 7] = [
    ("java.lang", &["Boolean", "Double", "Integer", "String"]),
    ("java.net", &["URL"]),
    ("javafx.collections", &["FXCollections"]),
    ("javafx.geometry", &["Insets"]),
    ("javafx.scene.control", &["ToggleGroup", "Tooltip"]),
    ("javafx.scene.paint", &["Color"]),
    ("javafx.scene.text", &["Font", "Text"]),
];

pub fn package_of(class: &str) -> Option<&'static str> {
    let of_value = || {
        VALUE_CLASSES
            .iter()
            .find(|(_, classes)| classes.contains(&class))
    };
    Kind::of_class(class)
        .package()
        .or_else(|| Some(of_value()?.0))
}
