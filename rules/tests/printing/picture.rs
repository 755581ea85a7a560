use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, Rgba, RgbaImage};
use rand::RngExt;
use rules::picture::{self, GrayImage, PictureError, Rgb, RgbImage};
use rules::random;

fn black_then_white(width: u32, height: u32) -> RgbImage {
    RgbImage::from_fn(width, height, |x, _| {
        Rgb([if x < width / 2 { 0 } else { 255 }; 3])
    })
}

/// A JPEG whose EXIF data says to turn it a quarter clockwise.
fn jpeg_on_its_side(picture: &RgbImage) -> Vec<u8> {
    let exif = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, 95);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    picture.write_with_encoder(encoder).unwrap();
    bytes
}

#[test]
fn a_png_comes_back_unchanged() {
    let original = RgbImage::from_fn(7, 5, |x, y| Rgb([x as u8 * 30, y as u8 * 50, 9]));
    let file = picture::encode_png(original.clone()).unwrap();
    assert_eq!(picture::decode(&file).unwrap(), original);
}

#[test]
fn a_photograph_is_turned_upright() {
    let upright = picture::decode(&jpeg_on_its_side(&black_then_white(32, 16))).unwrap();
    assert_eq!(upright.dimensions(), (16, 32));
    let halves = picture::brightness_grid(&upright, 1, 2);
    assert!(halves[0] < 10 && halves[1] > 245, "{halves:?}");
}

#[test]
fn transparency_lies_over_white() {
    let fading = RgbaImage::from_fn(3, 1, |x, _| Rgba([0, 0, 255, [255, 128, 0][x as usize]]));
    let flat = picture::decode(&picture::encode_png(fading).unwrap()).unwrap();
    assert_eq!(flat.into_raw(), [0, 0, 255, 127, 127, 255, 255, 255, 255]);
}

#[test]
fn a_grid_averages_or_repeats_pixels() {
    let halves = black_then_white(6, 2);
    assert_eq!(picture::brightness_grid(&halves, 3, 1), [0, 128, 255]);
    assert_eq!(
        picture::brightness_grid(&halves, 6, 1),
        [0, 0, 0, 255, 255, 255]
    );
    let enlarged = picture::brightness_grid(&black_then_white(2, 1), 4, 2);
    assert_eq!(enlarged, [0, 0, 255, 255, 0, 0, 255, 255]);
}

#[test]
fn covering_keeps_the_middle() {
    let band = RgbImage::from_fn(90, 30, |x, _| Rgb([if x / 30 == 1 { 200 } else { 0 }; 3]));
    assert_eq!(
        picture::cover(&band, 10, 10),
        RgbImage::from_pixel(10, 10, Rgb([200; 3]))
    );
    assert_eq!(
        picture::cover(&black_then_white(1, 1), 30, 2).dimensions(),
        (30, 2)
    );
}

#[test]
fn each_refusal_names_its_cause() {
    assert_eq!(picture::decode(b""), Err(PictureError::NotAPicture));
    assert_eq!(picture::decode(b"GIF89a"), Err(PictureError::NotAPicture));
    let (width, height) = (picture::MAX_SIDE + 1, 1);
    let long = picture::encode_png(GrayImage::new(width, height)).unwrap();
    assert_eq!(
        picture::decode(&long),
        Err(PictureError::TooLarge { width, height })
    );
    let whole = picture::encode_png(black_then_white(64, 64)).unwrap();
    let cut = picture::decode(&whole[..whole.len() / 2]);
    assert!(matches!(cut, Err(PictureError::Damaged(_))), "{cut:?}");
}

#[test]
fn damaged_files_are_read_or_refused() {
    let original = black_then_white(16, 8);
    let files = [
        jpeg_on_its_side(&original),
        picture::encode_png(original).unwrap(),
    ];
    let mut random = random::seeded(1);
    let mut refused = 0;
    for mut bytes in files.iter().cycle().take(300).cloned() {
        let place = random.random_range(0..bytes.len());
        bytes[place] = random.random();
        refused += usize::from(picture::decode(&bytes).is_err());
    }
    assert!((100..300).contains(&refused), "{refused}");
}
