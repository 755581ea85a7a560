//! The file chooser. It is drawn in our window, so it needs no desktop toolkit.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use egui::{Align2, Color32, LayerId, Order};
use egui_file_dialog::{DialogState, FileDialog, Filter};

use super::dialogs::{self, Callback};
use super::{UiContext, UiSet, icon};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FilePicker>()
        .add_systems(EguiPrimaryContextPass, show.in_set(UiSet::Overlays));
}

/// What to ask the user for.
pub struct Pick {
    dialog: FileDialog,
    start: fn(&mut FileDialog),
    folder: Option<PathBuf>,
    /// For a name typed with no extension.
    extension: Option<String>,
}

impl Pick {
    /// A file to open. The user can also choose to see all files.
    pub fn open(title: &str, kind: &str, extensions: &'static [&'static str]) -> Self {
        let is_listed = |path: &Path| extensions.contains(&rules::files::extension(path).as_str());
        let dialog = styled(title)
            .add_file_filter(kind, Filter::new(is_listed))
            .default_file_filter(kind);
        Self {
            dialog,
            start: FileDialog::pick_file,
            folder: None,
            extension: None,
        }
    }

    /// A file to write. Replacing one is confirmed.
    pub fn save(title: &str, suggested_name: &str) -> Self {
        let extension = Some(rules::files::extension(suggested_name.as_ref()))
            .filter(|extension| !extension.is_empty());
        Self {
            dialog: styled(title).default_file_name(suggested_name),
            start: FileDialog::save_file,
            folder: None,
            extension,
        }
    }

    pub fn folder(title: &str) -> Self {
        Self {
            dialog: styled(title),
            start: FileDialog::pick_directory,
            folder: None,
            extension: None,
        }
    }

    /// Offers a format in a save dialog's list. The first one added is chosen.
    pub fn format(mut self, name: &str, extension: &str) -> Self {
        self.dialog
            .config_mut()
            .default_save_extension
            .get_or_insert_with(|| name.to_owned());
        Self {
            dialog: self.dialog.add_save_extension(name, extension),
            ..self
        }
    }

    /// Starts in this folder, if it exists, and not in the one last used.
    pub fn in_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: Some(folder.into()).filter(|folder| folder.is_dir()),
            ..self
        }
    }

    /// Starts in the folder of the work's own file, if it has one.
    pub fn beside(self, file: Option<&Path>) -> Self {
        match file.and_then(Path::parent) {
            Some(folder) => self.in_folder(folder),
            None => self,
        }
    }

    /// A PNG or JPEG to open.
    pub fn picture(title: &str) -> Self {
        Self::open(title, "Pictures", &["png", "jpg", "jpeg"])
    }
}

fn styled(title: &str) -> FileDialog {
    let mut dialog = FileDialog::new()
        .id("file picker")
        .title(title)
        .modal_overlay_color(Color32::from_black_alpha(170))
        .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
        .default_size([700.0, 440.0])
        .resizable(false)
        .show_pinned_folders(false)
        .show_devices(false)
        .allow_path_edit_to_save_file_without_extension(true)
        .default_file_icon(icon::FILE)
        .default_folder_icon(icon::FOLDER)
        .removable_device_icon(icon::USB)
        .parent_directory_icon(icon::ARROW_UP)
        .back_icon(icon::ARROW_LEFT)
        .forward_icon(icon::ARROW_RIGHT)
        .new_folder_icon(icon::FOLDER_PLUS)
        .menu_icon(icon::DOTS_THREE)
        .search_icon(icon::MAGNIFYING_GLASS)
        .path_edit_icon(icon::PENCIL_SIMPLE)
        .err_icon(icon::WARNING);
    let labels = dialog.labels_mut();
    labels.open_button = "Open".into();
    labels.save_button = "Save".into();
    labels.cancel_button = "Cancel".into();
    for (label, icon, name) in [
        (&mut labels.home_dir, icon::HOUSE, "Home"),
        (&mut labels.desktop_dir, icon::DESKTOP, "Desktop"),
        (&mut labels.documents_dir, icon::FILES, "Documents"),
        (
            &mut labels.downloads_dir,
            icon::DOWNLOAD_SIMPLE,
            "Downloads",
        ),
        (&mut labels.audio_dir, icon::MUSIC_NOTES, "Music"),
        (&mut labels.pictures_dir, icon::IMAGE, "Pictures"),
        (&mut labels.videos_dir, icon::FILM_STRIP, "Videos"),
    ] {
        *label = format!("{icon}  {name}");
    }
    dialog
}

#[derive(Resource, Default)]
pub struct FilePicker {
    request: Option<Request>,
    last_folder: Option<PathBuf>,
}

struct Request {
    pick: Pick,
    then: Box<dyn FnOnce(PathBuf) -> Callback + Send + Sync>,
}

impl FilePicker {
    /// Opens the picker, and sends the scene the action that `then` makes of the chosen path.
    pub fn ask<Action: Message>(
        &mut self,
        mut pick: Pick,
        then: impl FnOnce(PathBuf) -> Action + Send + Sync + 'static,
    ) {
        if let Some(folder) = pick.folder.take().or_else(|| self.last_folder.clone()) {
            pick.dialog.config_mut().initial_directory = folder;
        }
        (pick.start)(&mut pick.dialog);
        self.request = Some(Request {
            pick,
            then: Box::new(|path| dialogs::send(then(path))),
        });
    }

    pub fn is_open(&self) -> bool {
        self.request.is_some()
    }

    pub fn close(&mut self) {
        self.request = None;
    }

    /// Answers as if the user had chosen `path`.
    pub fn answer(world: &mut World, mut path: PathBuf) {
        let mut picker = world.resource_mut::<Self>();
        let Some(Request { pick, then }) = picker.request.take() else {
            return;
        };
        picker.last_folder = path.parent().map(Path::to_owned);
        // The user confirmed replacing only the name that they typed, so no other file may go.
        if let Some(extension) = pick
            .extension
            .filter(|_| path.extension().is_none() && !path.exists())
        {
            path = Some(path.with_extension(extension))
                .filter(|extended| !extended.exists())
                .unwrap_or(path);
        }
        then(path)(world);
    }
}

fn show(world: &mut World) {
    let ctx = world.resource::<UiContext>().0.clone();
    let mut picker = world.resource_mut::<FilePicker>();
    let Some(Request { pick, .. }) = &mut picker.request else {
        return;
    };
    // The crate only dims what lies behind it; this also keeps Tab and clicks from going there.
    ctx.memory_mut(|memory| {
        memory.set_modal_layer(LayerId::new(Order::Middle, pick.dialog.get_window_id()))
    });
    // Its search field is black in any theme, which would hide dark text.
    pick.dialog.config_mut().show_search = ctx.theme() == egui::Theme::Dark;
    match pick.dialog.update(&ctx).state().clone() {
        DialogState::Open => {}
        DialogState::Picked(path) => FilePicker::answer(world, path),
        _ => {
            picker.close();
            ctx.request_repaint();
        }
    }
}
