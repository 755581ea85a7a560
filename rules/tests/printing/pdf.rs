//! Poppler's tools read back what we write.

use std::process::Command;

use rules::pdf::{BLACK, Document, Orientation, Rect, Stroke, TextStyle, WHITE};
use rules::picture::{self, Rgb, RgbImage};

const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];

/// The output of `tool`, whose arguments are `options`, the file and then `rest`.
fn poppler(tool: &str, options: &[&str], document: Document, rest: &[&str]) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, document.finish()).unwrap();
    let mut command = Command::new(tool);
    command.args(options).arg(file.path()).args(rest);
    let output = command.output().expect("this test needs poppler-utils");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    output.stdout
}

fn text_of(document: Document) -> String {
    let text = poppler("pdftotext", &["-enc", "UTF-8"], document, &["-"]);
    String::from_utf8(text).unwrap()
}

/// The first page, at one pixel to the point.
fn render(document: Document) -> RgbImage {
    let png = poppler(
        "pdftoppm",
        &["-png", "-r", "72", "-singlefile"],
        document,
        &[],
    );
    picture::decode(&png).unwrap()
}

#[test]
#[ignore = "needs poppler-utils"]
fn poppler_titles_stay_text() {
    let titles = [
        "Λαβύρινθος",
        "Японский кроссворд",
        "a) Tj \\ (b /Name %c",
        "迷路 😀",
    ];
    let mut document = Document::new(titles[2]);
    for title in titles {
        document
            .page(Orientation::Portrait)
            .heading(title, "cafe\u{301}\nau lait");
    }
    let text = text_of(document);
    let pages: Vec<_> = text.split_terminator('\u{c}').collect();
    assert_eq!(pages.len(), titles.len());
    for (page, title) in pages.iter().zip(titles) {
        assert!(page.contains(title), "{title} is not in {page}");
        assert!(page.contains("café au lait"), "{page}");
    }
}

#[test]
#[ignore = "needs poppler-utils"]
fn poppler_shapes_land_where_they_are_put() {
    let mut document = Document::new("");
    let mut page = document.page(Orientation::Landscape);
    page.text((0.0, 0.0), "", TextStyle::new(10.0));
    page.fill(Rect::new(10.0, 20.0, 30.0, 40.0), RED);
    page.fill_rounded(Rect::new(100.0, 20.0, 40.0, 40.0), 20.0, BLUE);
    page.outline(
        Rect::new(200.0, 20.0, 40.0, 40.0),
        0.0,
        Stroke::square(4.0, BLACK),
    );
    page.polyline(
        [(300.0, 20.0), (340.0, 20.0), (340.0, 60.0)],
        Stroke::round(6.0, RED),
    );
    let halves = RgbImage::from_fn(40, 40, |_, y| Rgb(if y < 20 { RED } else { BLUE }));
    page.image(Rect::new(400.0, 20.0, 40.0, 40.0), 12.0, &halves);
    page.bitmap(Rect::new(500.0, 20.0, 90.0, 20.0), (9, 2), BLUE, |x, y| {
        (x, y) == (8, 0)
    });

    let sheet = render(document);
    assert_eq!(sheet.dimensions(), (842, 596));
    #[rustfmt::skip]
    let expected = [
        (12, 22, RED), (38, 58, RED), (12, 63, WHITE),
        (120, 40, BLUE), (102, 22, WHITE), (137, 57, WHITE),
        (200, 40, BLACK), (220, 40, WHITE),
        (320, 20, RED), (340, 50, RED), (320, 40, WHITE),
        (420, 25, RED), (420, 55, BLUE), (400, 20, WHITE),
        (585, 25, BLUE), (585, 35, WHITE), (505, 25, WHITE),
    ];
    for (x, y, colour) in expected {
        assert_eq!(sheet.get_pixel(x, y).0, colour, "at {x}, {y}");
    }
}

/// Left, top, right and bottom of all that is drawn.
fn ink_bounds(sheet: &RgbImage) -> [f32; 4] {
    let ink = sheet
        .enumerate_pixels()
        .filter(|(_, _, pixel)| pixel.0 != WHITE);
    ink.fold(
        [u32::MAX, u32::MAX, 0, 0],
        |[left, top, right, bottom], (x, y, _)| {
            [left.min(x), top.min(y), right.max(x + 1), bottom.max(y + 1)]
        },
    )
    .map(|edge| edge as f32)
}

#[test]
#[ignore = "needs poppler-utils"]
fn poppler_text_is_as_wide_as_measured_and_centred() {
    let style = TextStyle::new(40.0).bold().centred();
    let mut document = Document::new("");
    let mut page = document.page(Orientation::Portrait);
    page.text_in(Rect::new(100.0, 100.0, 400.0, 200.0), "WIΣЖ 18 W", style);
    let sheet = render(document);
    let [left, top, right, bottom] = ink_bounds(&sheet);
    assert!((right - left - style.width("WIΣЖ 18 W")).abs() < 4.0);
    assert!(((left + right) / 2.0 - 300.0).abs() < 1.5);
    assert!(((top + bottom) / 2.0 - 200.0).abs() < 1.5);
}

#[test]
#[ignore = "needs poppler-utils"]
fn poppler_a_full_page_with_an_endless_title_fits_letter_paper() {
    let mut document = Document::new("");
    let mut page = document.page(Orientation::Portrait);
    let below = page.heading(&"Wide ".repeat(500), &"words ".repeat(500));
    page.fill(below, BLACK);
    let sheet = render(document);
    let [left, top, right, bottom] = ink_bounds(&sheet);
    assert!(left >= 36.0 && right <= 595.0 - 36.0);
    // Whichever end is cut, a quarter of an inch stays clear.
    assert!(bottom <= 792.0 - 18.0 && top >= 842.0 - 792.0 + 18.0);
}

#[test]
fn clipped_text_fits_its_room() {
    let style = TextStyle::new(12.0);
    assert_eq!(style.clip("Short", 100.0), "Short");
    let clipped = style.clip("A title that goes on for far too long", 100.0);
    assert!(clipped.starts_with("A title that") && clipped.ends_with('…'));
    assert!(style.width(&clipped) <= 100.0);
}

#[test]
fn a_shape_is_fitted_against_the_top() {
    let area = Rect::new(10.0, 10.0, 100.0, 50.0);
    assert_eq!(area.fit(1.0, 1.0), Rect::new(35.0, 10.0, 50.0, 50.0));
    assert_eq!(area.fit(10.0, 1.0), Rect::new(10.0, 10.0, 100.0, 10.0));
    assert_eq!(Orientation::for_shape(1.0, 1.0), Orientation::Portrait);
    assert_eq!(Orientation::for_shape(3.0, 2.0), Orientation::Landscape);
}
