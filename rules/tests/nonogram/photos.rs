use rand::RngExt;
use rules::nonogram::{Grid, Tracing};
use rules::picture::{Rgb, RgbImage};
use rules::random::seeded;

use crate::picture;

const COLOURS: [[u8; 3]; 4] = [[250, 250, 240], [20, 20, 90], [200, 30, 30], [240, 200, 20]];
const DRAWN: &str = ".11111. 1222221 1233321 .11111.";

/// The picture at 20 pixels a cell, within a margin, and with some grain.
fn photo(drawn: &Grid, margin: u32, grain: u8) -> RgbImage {
    let mut random = seeded(1);
    let [height, width] = [drawn.height(), drawn.width()].map(|side| side as u32 * 20 + 2 * margin);
    RgbImage::from_fn(width, height, |x, y| {
        let [column, row] = [x, y].map(|at| (at.wrapping_sub(margin) / 20) as usize);
        let cell = crate::cell(row, column);
        let ink = if drawn.contains(cell) { drawn[cell] } else { 0 };
        Rgb(COLOURS[usize::from(ink)].map(|part| part - random.random_range(0..=grain)))
    })
}

#[test]
fn pixel_art_comes_back_exactly() {
    let drawn = picture("......... ..11111.. .1222221. .1233321. .........");
    let image = photo(&drawn, 0, 0);
    let traced = Tracing::suggested(&image, Some((5, 9)), 8).trace(&image);
    assert_eq!(traced.picture, drawn);
    assert_eq!(
        (traced.palette.background, &traced.palette.inks[..]),
        (COLOURS[0], &COLOURS[1..])
    );
}

#[test]
fn a_photo_loses_its_margin_and_is_not_stretched() {
    let image = photo(&picture(DRAWN), 90, 12);
    let traced = Tracing::suggested(&image, Some((6, 7)), 3).trace(&image);
    assert_eq!(traced.picture, picture(&format!("....... {DRAWN} .......")));
}

#[test]
fn a_light_subject_on_a_dark_ground_is_the_part_to_fill() {
    let drawn = picture("..#.. .###. ..#.. .....");
    let mut image = photo(&drawn, 0, 0);
    image.iter_mut().for_each(|part| *part = 255 - *part);
    assert_eq!(
        Tracing::suggested(&image, Some((4, 5)), 1)
            .trace(&image)
            .picture,
        drawn
    );
}

#[test]
fn any_image_and_any_size_give_a_picture_of_that_size() {
    let mut random = seeded(2);
    for _ in 0..120 {
        let mut side = || [1, 2, 7, 60][random.random_range(0..4)];
        let (pixels, size) = ((side() as u32, side() as u32), (side(), side()));
        let image = RgbImage::from_fn(pixels.0, pixels.1, |_, _| Rgb(random.random()));
        let inks = random.random_range(1..=16);
        let traced = Tracing::suggested(&image, Some(size), inks).trace(&image);
        assert_eq!((traced.picture.height(), traced.picture.width()), size);
        assert!(
            traced.palette.count() <= inks
                && traced
                    .picture
                    .values()
                    .iter()
                    .all(|&it| it <= traced.palette.count())
        );
    }
}
