//! A node's `style` attribute. Stylesheets are other files, and are never opened.

use super::literals::{Rgba, colour, number, sides};
use super::skin::{ACROSS, DOWN};
use super::spec::{Spec, by_direction};

/// Of several layers or a gradient, one colour.
fn paint(written: &str) -> Option<Rgba> {
    colour(written).or_else(|| {
        written
            .rsplit([',', ' ', '(', ')'])
            .filter(|it| number(it).is_none())
            .find_map(colour)
    })
}

impl Spec {
    pub fn set_style(&mut self, style: &str) {
        let declarations = style.split(';').filter_map(|it| it.split_once(':'));
        let declarations =
            declarations.map(|(name, value)| (name.trim().to_ascii_lowercase(), value.trim()));
        let mut declarations = Vec::from_iter(declarations);
        // The other lengths may be in ems of the font.
        declarations.sort_by_key(|(name, _)| !name.starts_with("-fx-font"));
        if declarations
            .first()
            .is_some_and(|(name, _)| name.starts_with("-fx-font"))
        {
            self.lettering.is_bold = false;
        }
        for (name, value) in declarations {
            self.declare(name.strip_prefix("-fx-").unwrap_or_default(), value);
        }
    }

    fn length(&self, written: &str) -> Option<f64> {
        let units = [
            ("px", 1.0),
            ("pt", 4.0 / 3.0),
            ("em", self.lettering.size),
            ("%", self.lettering.size / 100.0),
            ("", 1.0),
        ];
        let scaled = |(unit, scale)| Some(number(written.strip_suffix::<&str>(unit)?)? * scale);
        units
            .into_iter()
            .find_map(scaled)
            .map(|length| length.clamp(-1e6, 1e6))
    }

    fn lengths(&self, written: &str) -> Option<[f64; 4]> {
        let first = written.split(',').next()?.split_whitespace();
        let pixels = first.map(|word| Some(self.length(word)?.to_string()));
        sides(&pixels.collect::<Option<Vec<_>>>()?.join(" "))
    }

    fn declare(&mut self, name: &str, value: &str) {
        let length = self.length(value);
        let axis = if name.ends_with("width") || name == "hgap" {
            ACROSS
        } else {
            DOWN
        };
        match name {
            "font" | "font-size" | "font-weight" | "font-style" => {
                for word in value.to_ascii_lowercase().split_whitespace() {
                    let size = self.length(word).filter(|size| *size > 0.0);
                    match (word, size) {
                        (_, Some(weight)) if name == "font-weight" => {
                            self.lettering.is_bold = weight >= 700.0
                        }
                        (_, Some(size)) => self.lettering.size = size,
                        ("bold" | "bolder", _) => self.lettering.is_bold = true,
                        ("normal", _) if name == "font-weight" => self.lettering.is_bold = false,
                        ("italic" | "oblique", _) => self.lettering.is_italic = true,
                        _ => {}
                    }
                }
            }
            "text-fill" => self.paint.text = paint(value),
            "background-color" | "base" | "control-inner-background" => {
                self.paint.background = paint(value)
            }
            "border-color" => self.paint.border = paint(value),
            "border-width" => {
                self.paint.border_widths = self
                    .lengths(value)
                    .map(|it| by_direction(it.map(|side| side as f32)))
            }
            "background-radius" | "border-radius" => {
                self.paint.radius = self.lengths(value).map(|it| it[0] as f32)
            }
            "padding" => self.padding = self.lengths(value).map(by_direction),
            "spacing" => self.spacing = [length; 2],
            "hgap" | "vgap" => self.spacing[axis] = length,
            "alignment" => self.set_alignment(value),
            "min-width" | "min-height" => self.least[axis] = length,
            "pref-width" | "pref-height" => self.preferred[axis] = length,
            "max-width" | "max-height" => self.most[axis] = length,
            _ => {}
        }
    }
}
