//! Loads the tiles' pictures, and imports one as the player's own.

use std::path::PathBuf;

use bevy::prelude::*;
use egui::{ColorImage, Context, TextureOptions};
use rules::picture::MAX_FILE_BYTES;
use rules::problem::Problem;
use rules::slider::{CropPicture, Options, Picture, Square, TilePicture, TileStyle};

use crate::app::{Dialogs, Players};
use crate::platform::jobs::{Jobs, Task};
use crate::platform::{embedded, storage};
use crate::scenes::slider::action::Action;
use crate::scenes::slider::state::pictures::{LoadedPicture, Pictures};
use crate::scenes::slider::state::session::Session;
use crate::ui::UiContext;

const OURS: [(Picture, &str); 3] = [
    (Picture::Lagoon, "pictures/lagoon.jpg"),
    (Picture::StainedGlass, "pictures/stained-glass.jpg"),
    (Picture::Orrery, "pictures/orrery.jpg"),
];

/// A copy is kept, so the original is free to move.
pub fn import(
    mut actions: MessageReader<Action>,
    mut pictures: ResMut<Pictures>,
    players: Res<Players>,
    jobs: Res<Jobs>,
) {
    for action in actions.read() {
        let Action::ImportPicture(path, file) = action else {
            continue;
        };
        let (path, copy) = (path.clone(), own_path(&players));
        let job = CropPicture {
            file: file.clone(),
            wants_copy: true,
        };
        pictures.importing = Some(jobs.spawn_between(
            |_| Ok(job),
            move |cropped, _| {
                let mut cropped = cropped.map_err(|problem| problem.in_file(&path))?;
                let png = cropped.png.take().unwrap_or_default();
                storage::save_with_folders(&copy, png).map_err(Problem::erase)?;
                Ok(cropped)
            },
        ));
    }
}

/// Starts loading once the tiles first show a picture, and collects what has been cropped.
pub fn load(
    session: Res<Session>,
    mut pictures: ResMut<Pictures>,
    players: Res<Players>,
    jobs: Res<Jobs>,
    ctx: Res<UiContext>,
    mut dialogs: ResMut<Dialogs>,
    mut actions: MessageWriter<Action>,
) {
    let Pictures {
        loaded,
        loading,
        importing,
    } = &mut *pictures;
    if loading.is_empty() && session.options.tiles == TileStyle::Picture {
        for (which, path) in OURS {
            let file = embedded::asset(path).unwrap_or_default().to_vec();
            loading.insert(
                which,
                Some(jobs.spawn(CropPicture {
                    file,
                    wants_copy: false,
                })),
            );
        }
        let path = own_path(&players);
        let read = move |_: &_| {
            let file = storage::read(&path, MAX_FILE_BYTES).map_err(Problem::erase)?;
            Ok(CropPicture {
                file,
                wants_copy: false,
            })
        };
        loading.insert(
            Picture::Own,
            Some(jobs.spawn_between(read, |cropped, _| cropped)),
        );
    }
    for (&which, task) in loading {
        if let Some(cropped) = Task::finished(task) {
            if let Ok(cropped) = cropped {
                loaded.entry(which).or_insert_with(|| upload(cropped, &ctx));
            }
            ctx.request_repaint();
        }
    }
    match Task::finished(importing) {
        Some(Ok(cropped)) => {
            loaded.insert(Picture::Own, upload(cropped, &ctx));
            actions.write(Action::SetOptions(Options {
                tiles: TileStyle::Picture,
                picture: Picture::Own,
                ..session.options
            }));
            ctx.request_repaint();
        }
        Some(Err(problem)) => dialogs.alert("Cannot use the picture", problem),
        None => {}
    }
}

fn own_path(players: &Players) -> PathBuf {
    players.folder(players.key()).join("slider-picture.png")
}

fn upload(picture: TilePicture, ctx: &Context) -> LoadedPicture {
    let texture = |square: &Square| {
        let image = ColorImage::from_rgb([square.side as usize; 2], &square.rgb);
        ctx.load_texture("slider picture", image, TextureOptions::LINEAR)
    };
    LoadedPicture {
        texture: texture(&picture.square),
        thumbnail: texture(&picture.thumbnail),
        pixels: picture.square,
    }
}
