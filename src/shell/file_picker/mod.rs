//! The file picker. It is drawn in our window, so it needs no desktop toolkit.

mod browser;
#[cfg(target_family = "wasm")]
mod chooser;
mod view;

use bevy::prelude::*;

use crate::app::{FilePicker, Home, Settings};
use crate::ui::{UiContext, keys};
use browser::{Answer, Browser};

/// The key of the recent folders in `Settings::recent`.
const RECENT_FOLDERS: &str = "folders";

pub(super) fn show(
    mut commands: Commands,
    mut picker: ResMut<FilePicker>,
    mut settings: ResMut<Settings>,
    mut drops: MessageReader<FileDragAndDrop>,
    home: Res<Home>,
    ctx: Res<UiContext>,
    mut open: Local<Option<(u64, Browser)>>,
) {
    let dropped = drops.read().fold(None, |first, drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => first.or(Some(path_buf)),
        _ => first,
    });
    let Some((number, pick)) = picker.request() else {
        return *open = None;
    };
    open.take_if(|(shown, _)| *shown != number);
    #[cfg(target_family = "wasm")]
    let chooser = chooser::show(&ctx, pick, open.is_none(), dropped);
    let (_, browser) = open.get_or_insert_with(|| {
        (
            number,
            Browser::new(pick.clone(), &home, settings.recent(RECENT_FOLDERS)),
        )
    });
    if let Some(path) = dropped {
        browser.go_to_path(path);
    }
    #[cfg(target_family = "wasm")]
    let answer = chooser.unwrap_or_else(|| view::show(&ctx, browser, &picker));
    #[cfg(not(target_family = "wasm"))]
    let answer = view::show(&ctx, browser, &picker);
    match answer {
        Some(Answer::Chosen(path)) => {
            #[cfg(target_family = "wasm")]
            if browser.is_saving() {
                crate::platform::storage::download_when_saved(&path);
            }
            path.parent()
                .inspect(|folder| settings.add_recent(RECENT_FOLDERS, folder));
            picker
                .answer(path)
                .into_iter()
                .for_each(|then| commands.queue(then));
        }
        Some(Answer::Cancelled) => picker.close(),
        None => return,
    }
    keys::spend_input(&ctx);
    ctx.request_repaint();
}
