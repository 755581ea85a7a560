//! The pictures that tiles can show: ours, and one of the player's own.

use std::path::{Path, PathBuf};

use bevy::prelude::Resource;
use egui::{ColorImage, Context, TextureHandle, TextureOptions};
use image::RgbImage;
use rules::problem::Problem;
use rules::slider::{Options, Picture, TileStyle};
use rules::{files, picture};

use super::action::Action;
use super::table::Table;
use crate::app::{Shell, Task, embedded};

/// The player's picture is cropped to a square of at most this many pixels a side.
const LARGEST_SIDE: u32 = 1200;
const THUMBNAIL_SIDE: u32 = 128;

const OURS: [(Picture, &str, &str); 3] = [
    (Picture::Lagoon, "Lagoon", "pictures/lagoon.jpg"),
    (
        Picture::StainedGlass,
        "Stained glass",
        "pictures/stained-glass.jpg",
    ),
    (Picture::Orrery, "Orrery", "pictures/orrery.jpg"),
];

pub struct Framed {
    pub which: Picture,
    pub name: &'static str,
    pub pixels: RgbImage,
    pub texture: TextureHandle,
    pub thumbnail: TextureHandle,
}

/// It stays empty until the tiles first show a picture.
#[derive(Resource, Default)]
pub struct Gallery {
    pub pictures: Vec<Framed>,
    loading: Option<Task<Vec<Framed>>>,
    adopting: Option<Task<Result<Framed, Problem>>>,
}

impl Gallery {
    /// The first of ours stands in for a picture that has gone missing.
    pub fn get(&self, which: Picture) -> Option<&Framed> {
        let chosen = self.pictures.iter().find(|picture| picture.which == which);
        chosen.or(self.pictures.first())
    }

    /// Makes a picture the player's own. A copy is kept, so the original is free to move.
    pub fn adopt(&mut self, path: &Path, bytes: Vec<u8>, shell: &Shell) {
        let (path, copy, ctx) = (path.to_owned(), own_path(shell), shell.ctx());
        self.adopting = Some(Task::spawn(&shell.ctx(), move |_| {
            let about_picture = |cause| Problem::new(cause).in_file(&path).erase();
            let whole = picture::decode(&bytes).map_err(about_picture)?;
            let side = whole
                .width()
                .min(whole.height())
                .clamp(THUMBNAIL_SIDE, LARGEST_SIDE);
            let pixels = picture::cover(&whole, side, side);
            let png = picture::encode_png(pixels.clone()).map_err(about_picture)?;
            files::save_with_folders(&copy, png).map_err(Problem::erase)?;
            Ok(Framed::own(pixels, &ctx))
        }));
    }

    /// Collects finished work. Once a picture is adopted, the action puts it on the tiles.
    pub fn update(&mut self, table: &Table, shell: &mut Shell) -> Option<Action> {
        if let Some(pictures) = Task::finished(&mut self.loading) {
            self.pictures = pictures;
        }
        if self.pictures.is_empty() {
            let is_needed = table.options.tiles == TileStyle::Picture || self.adopting.is_some();
            if is_needed && self.loading.is_none() {
                let (own, ctx) = (own_path(shell), shell.ctx());
                self.loading = Some(Task::spawn(&shell.ctx(), move |_| load_all(&own, &ctx)));
            }
            return None;
        }
        let own = Task::finished(&mut self.adopting)?
            .map_err(|problem| shell.dialogs.alert("Cannot use the picture", problem))
            .ok()?;
        self.pictures
            .retain(|picture| picture.which != Picture::Own);
        self.pictures.push(own);
        Some(Action::SetOptions(Options {
            tiles: TileStyle::Picture,
            picture: Picture::Own,
            ..table.options
        }))
    }
}

fn own_path(shell: &Shell) -> PathBuf {
    shell
        .players
        .folder(shell.players.key())
        .join("slider-picture.png")
}

fn load_all(own: &Path, ctx: &Context) -> Vec<Framed> {
    let ours = OURS.into_iter().filter_map(|(which, name, path)| {
        let pixels = picture::decode(embedded::asset(path)?).ok()?;
        Some(Framed::new(which, name, pixels, ctx))
    });
    // Someone may have put another file in the place of our copy.
    let fits = |own: &RgbImage| own.width() == own.height() && own.width() <= LARGEST_SIDE;
    let own = picture::open(own).ok().filter(fits);
    ours.chain(own.map(|pixels| Framed::own(pixels, ctx)))
        .collect()
}

impl Framed {
    fn own(pixels: RgbImage, ctx: &Context) -> Self {
        Self::new(Picture::Own, "Your picture", pixels, ctx)
    }

    fn new(which: Picture, name: &'static str, pixels: RgbImage, ctx: &Context) -> Self {
        let upload = |square: &RgbImage| {
            let image = ColorImage::from_rgb([square.width() as usize; 2], square);
            ctx.load_texture(name, image, TextureOptions::LINEAR)
        };
        Self {
            which,
            name,
            texture: upload(&pixels),
            thumbnail: upload(&picture::cover(&pixels, THUMBNAIL_SIDE, THUMBNAIL_SIDE)),
            pixels,
        }
    }
}
