//! Where the picker is, what it lists, and which file a typed name means.

use std::cmp::Ordering;
use std::path::{Component, Path, PathBuf};

use rules::files::{self, file_name};

use crate::app::{FilePicker, Home, Pick, PickMode};
use crate::platform::storage::{self, Entry, Place};
use crate::ui::icon;

const MOST_RECENT_FOLDERS: usize = 4;

pub enum Answer {
    Chosen(PathBuf),
    Cancelled,
}

/// A folder that is one click away.
pub struct Shortcut {
    pub icon: &'static str,
    pub name: String,
    pub folder: PathBuf,
}

pub struct Browser {
    pub pick: Pick,
    pub places: Vec<Shortcut>,
    pub recent: Vec<Shortcut>,
    pub folder: PathBuf,
    /// Folders first, and then the files that pass the filter.
    pub entries: Vec<Entry>,
    pub selected: Option<usize>,
    /// A name in this folder, or a whole path.
    pub typed: String,
    /// Added to a name that is typed without an extension.
    pub extension: String,
    pub shows_all: bool,
    pub problem: Option<String>,
    /// The file that the user is being asked whether to replace.
    pub to_replace: Option<PathBuf>,
    /// The name of the folder that the user is making.
    pub new_folder: Option<String>,
    /// The name field is to take the keyboard, with its text selected.
    pub wants_keyboard: bool,
    /// The list is to scroll to its selection, or else to its top.
    pub wants_scroll: bool,
}

impl Browser {
    pub fn new(pick: Pick, home: &Home, recent_folders: &[PathBuf]) -> Self {
        let mut places: Vec<_> = storage::places().into_iter().map(place_shortcut).collect();
        if storage::is_folder(&home.levels()) {
            places.push(Shortcut {
                icon: icon::GAME_CONTROLLER,
                name: "Levels".into(),
                folder: home.levels(),
            });
        }
        let recent: Vec<_> = (recent_folders.iter())
            .filter(|folder| storage::is_folder(folder))
            .take(MOST_RECENT_FOLDERS)
            .map(|folder| Shortcut {
                icon: icon::CLOCK_COUNTER_CLOCKWISE,
                name: file_name(folder),
                folder: folder.clone(),
            })
            .collect();
        let start = pick
            .folder
            .as_ref()
            .or(recent.first().map(|last| &last.folder));
        let start = start.map_or(Path::new("."), PathBuf::as_path);
        let mut browser = Self {
            folder: storage::absolute(start),
            typed: pick.name.clone(),
            extension: files::extension(pick.name.as_ref()),
            pick,
            places,
            recent,
            entries: Vec::new(),
            selected: None,
            shows_all: false,
            problem: None,
            to_replace: None,
            new_folder: None,
            wants_keyboard: true,
            wants_scroll: true,
        };
        browser.list();
        browser
    }

    pub fn is_saving(&self) -> bool {
        matches!(self.pick.mode, PickMode::Save(_))
    }

    pub fn list(&mut self) {
        let listed = storage::list(&self.folder);
        self.problem = listed.as_ref().err().map(ToString::to_string);
        let is_shown = |entry: &Entry| match self.pick.mode {
            _ if self.shows_all => true,
            _ if files::is_hidden(&entry.path) => false,
            PickMode::Open(_, extensions) => {
                entry.is_folder || extensions.contains(&files::extension(&entry.path).as_str())
            }
            PickMode::Save(_) => true,
            PickMode::Folder => entry.is_folder,
        };
        let mut entries: Vec<_> = listed.into_iter().flatten().filter(is_shown).collect();
        entries.sort_by_cached_key(|entry| {
            (
                !entry.is_folder,
                NaturalName(name_of(&entry.path).to_lowercase()),
            )
        });
        (self.entries, self.selected, self.wants_scroll) = (entries, None, true);
    }

    pub fn enter(&mut self, folder: PathBuf) {
        if self.target() == folder || !self.is_saving() {
            self.typed = self.pick.name.clone();
        }
        (self.folder, self.wants_keyboard) = (folder, true);
        self.list();
    }

    /// Shows a folder, or a file in its folder.
    pub fn go_to_path(&mut self, path: &Path) {
        match path.parent().filter(|_| !storage::is_folder(path)) {
            Some(folder) => {
                self.enter(folder.to_owned());
                self.typed = name_of(path);
            }
            None => self.enter(path.to_owned()),
        }
    }

    pub fn select(&mut self, index: usize) {
        if let Some(entry) = self.entries.get(index) {
            (self.typed, self.selected) = (name_of(&entry.path), Some(index));
            (self.problem, self.wants_keyboard) = (None, true);
        }
    }

    pub fn set_format(&mut self, extension: &str) {
        let typed = Path::new(&self.typed);
        if files::extension(typed) == self.extension {
            self.typed = typed.with_extension(extension).display().to_string();
        }
        (self.extension, self.selected) = (extension.to_owned(), None);
    }

    pub fn make_folder(&mut self) {
        let name = self.new_folder.take().unwrap_or_default();
        let folder = resolve(&self.folder, &name);
        match storage::make_folder(&folder) {
            Ok(()) => self.enter(folder),
            Err(problem) => self.problem = Some(problem.to_string()),
        }
    }

    /// Enter, or the main button: goes into a folder, or chooses a file.
    pub fn accept(&mut self, picker: &FilePicker) -> Option<Answer> {
        let mut path = self.target();
        self.wants_keyboard = true;
        if self.typed.trim().is_empty() {
            return (self.pick.mode == PickMode::Folder).then_some(Answer::Chosen(path));
        } else if storage::is_folder(&path) && self.pick.mode == PickMode::Folder {
            return Some(Answer::Chosen(path));
        } else if storage::is_folder(&path) {
            self.enter(path);
            return None;
        } else if self.typed.trim().ends_with(std::path::is_separator) {
            self.problem = Some(format!("There is no folder {}.", path.display()));
            return None;
        }
        if self.is_saving() && self.selected.is_none() && lacks_extension(&path) {
            path.add_extension(&self.extension);
        }
        let problem = match self.pick.mode {
            PickMode::Open(..) if storage::exists(&path) => return Some(Answer::Chosen(path)),
            PickMode::Open(..) => format!("There is no file {}.", path.display()),
            PickMode::Folder => format!("There is no folder {}.", path.display()),
            PickMode::Save(_) => match (path.parent(), picker.check_writable(&path)) {
                (Some(folder), _) if !storage::is_folder(folder) => {
                    format!("There is no folder {}.", folder.display())
                }
                (_, Err(problem)) => problem.to_string(),
                _ if !storage::exists(&path) => return Some(Answer::Chosen(path)),
                _ => {
                    self.to_replace = Some(path);
                    return None;
                }
            },
        };
        self.problem = Some(problem);
        None
    }

    /// A name that is not Unicode can be chosen from the list, though it cannot be typed.
    fn target(&self) -> PathBuf {
        match self.selected {
            Some(index) => self.entries[index].path.clone(),
            None => resolve(&self.folder, &self.typed),
        }
    }
}

pub fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

fn place_shortcut((place, folder): (Place, PathBuf)) -> Shortcut {
    let (icon, name) = match place {
        Place::Home => (icon::HOUSE, "Home"),
        Place::Desktop => (icon::DESKTOP, "Desktop"),
        Place::Documents => (icon::FILES, "Documents"),
        Place::Downloads => (icon::DOWNLOAD_SIMPLE, "Downloads"),
        Place::Pictures => (icon::IMAGE, "Pictures"),
    };
    Shortcut {
        icon,
        name: name.into(),
        folder,
    }
}

/// What a typed name or path means in `folder`. Quotes, as a file manager copies them, are dropped.
fn resolve(folder: &Path, typed: &str) -> PathBuf {
    let mut path = folder.to_owned();
    for (index, part) in Path::new(typed.trim().trim_matches('"'))
        .components()
        .enumerate()
    {
        match (part, std::env::home_dir()) {
            (Component::Normal(name), Some(home)) if index == 0 && name == "~" => path = home,
            (Component::ParentDir, _) => _ = path.pop(),
            (Component::CurDir, _) => {}
            _ => path.push(part),
        }
    }
    path
}

/// What follows the dot in `level 1.5` or `Mr. Smith` is no extension.
fn lacks_extension(path: &Path) -> bool {
    let extension = files::extension(path);
    !extension.starts_with(|first: char| first.is_ascii_alphabetic()) || extension.contains(' ')
}

/// Sorts numbers by their value: `2` before `10`.
#[derive(PartialEq, Eq)]
struct NaturalName(String);

impl Ord for NaturalName {
    fn cmp(&self, other: &Self) -> Ordering {
        natord::compare(&self.0, &other.0).then_with(|| self.0.cmp(&other.0))
    }
}

impl PartialOrd for NaturalName {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
