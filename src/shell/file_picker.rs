//! The file chooser. It is drawn in our window, so it needs no desktop toolkit.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use egui::layers::ShapeIdx;
use egui::{Align2, Color32, Key, LayerId, Order, Popup, Shape};
use egui_file_dialog::{DialogMode, DialogState, FileDialog, Filter};

use super::dialogs::{self, Callback};
use super::theme::palette;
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
    /// The field that a save dialog opens in.
    name_field: Option<egui::Id>,
    is_typing_name: bool,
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
            name_field: None,
            is_typing_name: false,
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
        let Some(Request { pick, then, .. }) = picker.request.take() else {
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

impl Request {
    fn show(&mut self, ctx: &egui::Context) -> DialogState {
        // The crate would spend this Esc on leaving the field.
        let escaped = ctx.input(|input| input.key_pressed(Key::Escape));
        if escaped && self.is_typing_name && !Popup::is_any_open(ctx) {
            return DialogState::Cancelled;
        }
        let dialog = &mut self.pick.dialog;
        let layer = LayerId::new(Order::Middle, dialog.get_window_id());
        // The crate only dims what lies behind it; this also keeps Tab and clicks from going there.
        ctx.memory_mut(|memory| memory.set_modal_layer(layer));
        dialog.update(ctx);
        mend_colours(ctx, layer);

        let focused = ctx.memory(egui::Memory::focused);
        if dialog.mode() == DialogMode::SaveFile && ctx.text_edit_focused() {
            self.name_field = self.name_field.or(focused);
        }
        self.is_typing_name = focused.is_some() && focused == self.name_field;
        dialog.state().clone()
    }
}

/// The crate fills its search field with black in any theme, and writes the chosen file's name in
/// a colour that is meant for grounds. Neither is a setting.
fn mend_colours(ctx: &egui::Context, layer: LayerId) {
    let palette = palette(ctx);
    let selection = ctx.global_style().visuals.selection.bg_fill;
    let is_black = |fill: Color32| matches!(fill.to_array(), [0, 0, 0, 1..=255]);
    let mend = |shape: &mut Shape| match shape {
        Shape::Rect(rect) if is_black(rect.fill) && rect.blur_width == 0.0 => {
            rect.fill = Color32::TRANSPARENT;
        }
        Shape::Text(text) => {
            let sections = &text.galley.job.sections;
            if sections
                .iter()
                .any(|section| section.format.color == selection)
            {
                text.override_text_color = Some(palette.accent);
            }
        }
        _ => {}
    };
    ctx.graphics_mut(|layers| {
        let shapes = layers.entry(layer);
        for index in 0..shapes.next_idx().0 {
            shapes.mutate_shape(ShapeIdx(index), |clipped| mend(&mut clipped.shape));
        }
    });
}

fn show(world: &mut World) {
    let ctx = world.resource::<UiContext>().0.clone();
    let mut picker = world.resource_mut::<FilePicker>();
    let Some(request) = &mut picker.request else {
        return;
    };
    match request.show(&ctx) {
        DialogState::Open => {}
        DialogState::Picked(path) => FilePicker::answer(world, path),
        _ => {
            picker.close();
            ctx.request_repaint();
        }
    }
}
