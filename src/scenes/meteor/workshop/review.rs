//! What the files come to as they stand, saved or not: their mistakes, their things and a game.

use rules::meteor::assets::MediaKind;
use rules::meteor::design::forms::{Names, designed, quoted};
use rules::meteor::design::{Blueprint, Side};
use rules::meteor::{Campaign, Media, Problems, Role, Source, Sources};
use rules::{files, ron_syntax};

use crate::scenes::meteor::levels;

#[derive(Default)]
pub struct Review {
    /// The mistakes of the level and of its pack's definitions or, with none, the warnings.
    pub problems: Problems,
    /// That level for every level, unless there is a mistake.
    pub campaign: Option<Campaign>,
    /// Each with the name of the file that defines it; `None` for ours. The designer's come first.
    pub things: Vec<(Blueprint, Option<String>)>,
    pub names: Names,
    pub media: Media,
}

/// The `saved` files, with no level but `level`, and with the `draft` in place of its file.
pub fn sources_for(saved: &Sources, level: &Source, draft: Option<&Source>) -> Sources {
    let others = saved.files.iter().filter(|file| file.role != Role::Level);
    let others = others.map(|file| draft.filter(|it| it.name == file.name).unwrap_or(file));
    let mut sources = Sources {
        folder: saved.folder.clone(),
        files: [level].into_iter().chain(others).cloned().collect(),
        pack: saved.pack.clone(),
        media: saved.media.clone(),
    };
    if !sources.media_names().is_subset(&saved.media_names()) {
        sources = levels::with_media(sources);
    }
    sources
}

impl Review {
    /// The level is the first of the files.
    pub fn of(sources: &Sources) -> Self {
        let (campaign, problems) = match sources.check_alone(&sources.files[0].name) {
            Ok(checked) => (Some(checked.content), checked.warnings),
            Err(problems) => (None, problems),
        };
        let mut things = sources.catalogue(&sources.files[0]);
        things.sort_by_key(|(thing, file)| (file.is_none(), thing.side != Side::Enemy, thing.side));
        let own = match (&sources.pack, &sources.folder) {
            (Some(pack), _) => pack.files.keys().cloned().collect(),
            (_, Some(folder)) => {
                let paths = levels::files_in(folder).unwrap_or_default();
                paths.iter().map(|path| files::file_name(path)).collect()
            }
            _ => Vec::new(),
        };
        let media = |kind: MediaKind| {
            let own = own.iter().filter(|name| MediaKind::of(name) == Some(kind));
            own.cloned()
                .chain(kind.ours().into_iter().map(str::to_owned))
                .collect()
        };
        let trees = sources
            .files
            .iter()
            .filter_map(|file| ron_syntax::parse(&file.text).ok());
        let counters = trees.flat_map(|file| {
            let items = file.find("counters").into_iter().flat_map(|map| &map.items);
            Vec::from_iter(items.map(|item| item.name().trim_matches('"').to_owned()))
        });
        Self {
            names: Names {
                things: things.iter().map(|(it, _)| it.name().to_owned()).collect(),
                counters: counters.collect(),
                images: media(MediaKind::Image),
                sounds: media(MediaKind::Sound),
            },
            problems,
            campaign,
            things,
            media: sources.media.clone(),
        }
    }

    pub fn thing(&self, name: &str) -> Option<&(Blueprint, Option<String>)> {
        self.things.iter().find(|(thing, _)| thing.name() == name)
    }
}

/// A game in which one thing has the level to itself, with a ship or, for a ship, some targets.
pub fn showcase(mut sources: Sources, thing: &Blueprint) -> Option<Campaign> {
    let (name, is_ship) = (quoted(thing.name()), thing.side == Side::Player);
    let place = match is_ship {
        true => "[(thing: \"meteor\", count: 4, formation: Scatter, clear: 120)]".to_owned(),
        false => format!("[(thing: {name}, at: (0, 70))]"),
    };
    let mut edits = vec![
        ("place", place),
        ("start", "(0, -170)".into()),
        ("goal", "Survive(3600)".into()),
        ("meteors.count", "0".into()),
        ("meteors.extra_per_level", "0".into()),
    ];
    edits.extend(["waves", "rules", "medals"].map(|list| (list, "[]".into())));
    edits.extend(is_ship.then_some(("ship", name)));
    // Last, as a level with large meteors needs its own.
    edits.push(("field", "(width: 880, height: 500)".into()));
    let (mut text, mut campaign) = (designed(&sources.files[0].text)?, None);
    let count = edits.len();
    for (done, (path, value)) in edits.into_iter().enumerate() {
        text = ron_syntax::parse(&text).ok()?.with(path, &value)?;
        if done + 2 >= count {
            sources.files[0] = sources.files[0].with_text(&text).ok()?;
            campaign = sources
                .check_alone(&sources.files[0].name)
                .map(|it| it.content)
                .ok()
                .or(campaign);
        }
    }
    campaign
}
