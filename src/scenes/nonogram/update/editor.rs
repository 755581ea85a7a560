//! The editor's tools, the ways to start on another picture, and the solver's review.

use std::path::Path;

use bevy::prelude::*;
use rules::nonogram::review::{ContinueReview, Review, Stage};
use rules::nonogram::{
    Clues, DecodeImage, Drawing, EMPTY, EditedDrawing, MAX_INKS, MakeDrawing, Record, Source,
};
use rules::picture::{self, RgbImage};
use rules::problem::Problem;

use crate::app::{Dialogs, FileAction, FilePicker, Pick, Players, Start};
use crate::platform::jobs::{Jobs, Task};
use crate::platform::storage;
use crate::scenes::nonogram::action::{Action, Brush, Edit, Gesture, unfiled};
use crate::scenes::nonogram::state::{
    DecodedImage, Editor, PendingStroke, Play, Session, Tab, Tool,
};
use crate::ui::UiContext;

pub fn apply(
    mut actions: MessageReader<Action>,
    mut editor: ResMut<Editor>,
    mut picker: ResMut<FilePicker>,
    jobs: Res<Jobs>,
) {
    for action in actions.read() {
        let Action::Edit(edit) = action else { continue };
        let editor = &mut *editor;
        match edit.clone() {
            Edit::Gesture(gesture) => follow(editor, gesture),
            Edit::ChooseTool(tool) => editor.tool = tool,
            Edit::ChooseInk(ink) => editor.ink = ink.min(editor.work.drawing().palette.count()),
            Edit::AddInk if editor.work.drawing().palette.inks.len() == MAX_INKS => {}
            Edit::AddInk => {
                let colour = editor.work.drawing().palette.unused_colour();
                redraw(editor, |drawing| drawing.palette.inks.push(colour));
                editor.ink = editor.work.drawing().palette.count();
            }
            Edit::RemoveInk => {
                let ink = editor.ink;
                redraw(editor, |drawing| drawing.remove_ink(ink));
            }
            Edit::Recolour(ink, colour) => {
                if editor.recoloured == Some(ink) {
                    editor.work.undo();
                }
                let before = editor.work.drawing().palette.colour(ink);
                redraw(editor, |drawing| drawing.palette.set(ink, colour));
                editor.recoloured =
                    (editor.work.drawing().palette.colour(ink) != before).then_some(ink);
            }
            Edit::SetPlain(is_plain) => redraw(editor, |drawing| drawing.is_plain = is_plain),
            Edit::Transform(transform) => {
                change(editor, |work| work.set(transform(work.picture())))
            }
            Edit::Resize((height, width)) => change(editor, |work| {
                work.set(work.picture().resized(height, width))
            }),
            Edit::SetCredits(credits) => {
                editor.work.set_credits(credits);
                editor.revision += 1;
                editor.update_title();
            }
            Edit::Undo => change(editor, EditedDrawing::undo),
            Edit::Redo => change(editor, EditedDrawing::redo),
            Edit::ApplyFix => {
                let changes = editor.review.fix.clone().unwrap_or_default();
                redraw(editor, |drawing| drawing.apply(&changes));
            }
            Edit::ChooseImage => picker.ask(Pick::picture("Import a picture"), |path| {
                Action::from(Edit::Import(path))
            }),
            Edit::Import(path) => editor.decoding = Some(decode(&path, &jobs)),
        }
    }
}

/// An undo in the same frame may have shrunk the picture, so a cell may lie outside it.
fn follow(editor: &mut Editor, gesture: Gesture) {
    match (gesture, &mut editor.stroke) {
        (Gesture::Begin(cell, brush), _) if editor.work.picture().contains(cell) => {
            let picture = editor.work.picture().clone();
            let paints =
                matches!(brush, Brush::Primary | Brush::Note) && picture[cell] != editor.ink;
            editor.stroke = Some(PendingStroke {
                picture,
                ink: if paints { editor.ink } else { EMPTY },
                last: cell,
            });
            follow(editor, Gesture::Move(cell));
        }
        (Gesture::Move(cell), Some(stroke)) if stroke.picture.contains(cell) => {
            match editor.tool {
                Tool::Brush => stroke.picture.draw_line(stroke.last, cell, stroke.ink),
                Tool::Fill => stroke.picture.flood(cell, stroke.ink),
            }
            stroke.last = cell;
            editor.clues = match editor.work.drawing().is_plain {
                true => Clues::of(&stroke.picture.mask()),
                false => Clues::of(&stroke.picture),
            };
        }
        (Gesture::End, stroke) => {
            if let Some(stroke) = stroke.take() {
                change(editor, |work| work.set(stroke.picture));
            }
        }
        (Gesture::Cancel, _) => change(editor, |_| {}),
        _ => {}
    }
}

fn redraw(editor: &mut Editor, redraw: impl FnOnce(&mut Drawing)) {
    change(editor, |work| work.change(redraw));
}

fn change(editor: &mut Editor, change: impl FnOnce(&mut EditedDrawing)) {
    change(&mut editor.work);
    editor.clues = Clues::of(&editor.work.drawing().solution());
    editor.ink = editor.ink.min(editor.work.drawing().palette.count());
    editor.review = Review {
        rating: editor.review.rating,
        ..default()
    };
    (editor.stroke, editor.reviewing, editor.recoloured) = (None, None, None);
    editor.revision += 1;
}

fn decode(path: &Path, jobs: &Jobs) -> Task<Result<DecodedImage, Problem>> {
    let (file, path) = (path.to_owned(), path.to_owned());
    jobs.spawn_between(
        move |_| {
            Ok(DecodeImage(
                storage::read(&file, picture::MAX_FILE_BYTES).map_err(Problem::erase)?,
            ))
        },
        move |decoded, _| {
            let (width, height, pixels) = decoded.map_err(|problem| problem.in_file(&path))?;
            let image = RgbImage::from_raw(width, height, pixels).expect("the pixels of an image");
            let title = path.file_stem().unwrap_or_default().to_string_lossy();
            Ok(DecodedImage {
                title: title.into(),
                image,
            })
        },
    )
}

/// A shipped puzzle can always be had again, so only another counts as unsaved work.
fn solve(session: &Session, jobs: &Jobs) -> Task<Result<Start<Drawing>, Problem>> {
    let job = MakeDrawing(session.puzzle_as_solved());
    let is_shipped = matches!(session.source, Some(Source::Shipped(_)));
    let into_start = move |drawing: Result<_, _>, _: &_| {
        let mut start = unfiled(drawing?);
        start.has_changes &= !is_shipped;
        Ok(start)
    };
    jobs.spawn_between(|_| Ok(job), into_start)
}

/// The editor shows the picture, which would spoil a puzzle that is still to be solved.
pub fn ask_before_spoiling(
    mut actions: MessageReader<Action>,
    mut commands: Commands,
    mut dialogs: ResMut<Dialogs>,
    (play, editor, players): (Res<Play>, Res<Editor>, Res<Players>),
) {
    let is_asked = actions
        .read()
        .filter(|it| matches!(it, Action::AskToEditPlayed))
        .count()
        > 0;
    let Some(session) = play.session.as_ref().filter(|_| is_asked) else {
        return;
    };
    let is_solved =
        session.win.is_some() || players.record::<Record>().solved.contains_key(&session.id);
    if is_solved || session.puzzle.clues == editor.clues {
        commands.write_message(Action::EditPlayed);
    } else {
        let message = "You have not solved this puzzle, and the editor shows its picture.";
        dialogs.confirm("Show the picture?", message, "Show it", Action::EditPlayed);
    }
}

/// Hands other work to the document, which first asks about unsaved changes.
pub fn open(
    mut actions: MessageReader<Action>,
    mut files: MessageWriter<FileAction<Drawing>>,
    mut images: MessageWriter<DecodedImage>,
    mut editor: ResMut<Editor>,
    mut dialogs: ResMut<Dialogs>,
    (play, jobs): (Res<Play>, Res<Jobs>),
    ctx: Res<UiContext>,
) {
    for action in actions.read() {
        match (action, &play.session) {
            (Action::File(action), _) => _ = files.write(action.clone()),
            (Action::EditPlayed, Some(session)) => match &session.source {
                Some(Source::File(path)) if storage::is_file(path) => {
                    _ = files.write(FileAction::Open(path.clone()))
                }
                _ => editor.solving = Some(solve(session, &jobs)),
            },
            _ => {}
        }
    }
    match dialogs.wait_for("Opening the puzzle", &mut editor.solving) {
        Some(Ok(start)) => _ = files.write(FileAction::Start(start)),
        Some(Err(problem)) => dialogs.alert("Cannot open the puzzle", problem),
        None => {}
    }
    match dialogs.wait_for("Reading the picture", &mut editor.decoding) {
        Some(Ok(image)) => _ = images.write(image),
        Some(Err(problem)) => dialogs.alert("Cannot import the picture", problem),
        None => return,
    }
    ctx.request_repaint();
}

pub fn review(mut editor: ResMut<Editor>, tab: Res<Tab>, jobs: Res<Jobs>, ctx: Res<UiContext>) {
    if editor.reviewing.is_some() {
        let reply = Task::finished(&mut editor.reviewing);
        if editor.reviewing.is_some() {
            return;
        }
        // A job that died is not started again.
        editor.review = reply.unwrap_or(Review {
            stage: Stage::Done,
            ..default()
        });
        ctx.request_repaint();
    }
    if *tab == Tab::Editor && editor.review.stage != Stage::Done {
        let job = ContinueReview(editor.work.drawing().solution(), editor.review.clone());
        editor.reviewing = Some(jobs.spawn(job));
    }
}
