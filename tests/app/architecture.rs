//! The invariants that `docs/architecture.md` states.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use bevy::ecs::schedule::Schedules;
use bevy::prelude::*;
use pentacade::scenes;
use walkdir::WalkDir;

use crate::harness::{Game, in_checkout};

/// From the top.
const LAYERS: [&str; 8] = [
    "cli", "browser", "startup", "scenes", "shell", "app", "ui", "platform",
];

type Module = Vec<String>;
/// The source of each module of a crate.
type Sources = BTreeMap<Module, String>;

fn sources(folder: &str) -> Sources {
    let root = in_checkout(folder);
    let files = WalkDir::new(&root)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let with_module = |file: std::path::PathBuf| {
        let path = file.strip_prefix(&root).unwrap().with_extension("");
        let names = path.iter().map(|name| name.to_str().unwrap().to_owned());
        let module = names
            .filter(|name| name != "mod" && name != "lib")
            .collect();
        (module, fs::read_to_string(file).unwrap())
    };
    let is_code = |file: &std::path::PathBuf| {
        file.extension().is_some_and(|ending| ending == "rs") && !file.ends_with("tests.rs")
    };
    files.filter(is_code).map(with_module).collect()
}

/// Every path that starts with `crate::` or `super::`, with the braces of a `use` multiplied out.
fn paths_in(source: &str) -> Vec<Module> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code: String = code
        .lines()
        .map(|line| line.split("//").next().unwrap().to_owned() + " ")
        .collect();
    let code = ["{", "}", ",", ";", "(", ")", "<", ">", "&", "::"]
        .iter()
        .fold(code.replace("pub(in crate", "pub("), |code, sign| {
            code.replace(sign, &format!(" {sign} "))
        });
    let mut tokens = code.split_whitespace().peekable();
    let mut paths = Vec::new();
    while let Some(&token) = tokens.peek() {
        match token {
            "crate" | "super" => read_tree(&mut tokens, Vec::new(), &mut paths),
            _ => _ = tokens.next(),
        }
    }
    paths.retain(|path| path.len() > 1);
    paths
}

fn read_tree(
    tokens: &mut std::iter::Peekable<std::str::SplitWhitespace>,
    mut path: Module,
    paths: &mut Vec<Module>,
) {
    while let Some(token) = tokens.next() {
        if token == "{" {
            while tokens.next_if_eq(&"}").is_none() {
                read_tree(tokens, path.clone(), paths);
                while tokens
                    .next_if(|&token| token != "," && token != "}")
                    .is_some()
                {}
                tokens.next_if_eq(&",");
            }
            return;
        }
        path.push(token.to_owned());
        if tokens.next_if_eq(&"::").is_none() {
            break;
        }
    }
    paths.push(path);
}

/// Which module imports from which.
fn imports(sources: &Sources) -> BTreeSet<(Module, Module)> {
    let resolve = |from: &Module, path: Module| {
        let mut module = from.clone();
        for name in path {
            match name.as_str() {
                "crate" => module.clear(),
                "super" => _ = module.pop(),
                _ if sources.contains_key(&[module.clone(), vec![name.clone()]].concat()) => {
                    module.push(name)
                }
                _ => break,
            }
        }
        (from.clone(), module)
    };
    let of_module = |(module, source): (&Module, &String)| -> Vec<_> {
        paths_in(source)
            .into_iter()
            .map(|path| resolve(module, path))
            .collect()
    };
    sources.iter().flat_map(of_module).collect()
}

/// A module counts as using its children, and as doing all that they do.
fn circles(sources: &Sources) -> Vec<String> {
    let (mut found, mut edges) = (Vec::new(), BTreeSet::new());
    for (from, to) in imports(sources) {
        let common = from
            .iter()
            .zip(&to)
            .take_while(|(one, other)| one == other)
            .count();
        if common == to.len() && common < from.len() {
            found.push(format!(
                "{} -> its parent {}",
                from.join("::"),
                to.join("::")
            ));
        } else if common < from.len() {
            edges.insert((from[..=common].join("::"), to[..=common].join("::")));
        }
    }
    // What is left, once every edge that leads nowhere or comes from nowhere is gone, is circles.
    loop {
        let before = edges.clone();
        edges.retain(|(from, to)| {
            before.iter().any(|edge| edge.0 == *to) && before.iter().any(|edge| edge.1 == *from)
        });
        if edges.len() == before.len() {
            found.extend(edges.iter().map(|(from, to)| format!("{from} -> {to}")));
            return found;
        }
    }
}

#[test]
fn no_two_modules_import_each_other() {
    let found = ["src", "rules/src"]
        .map(|folder| circles(&sources(folder)))
        .concat();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_planted_circle_is_found() {
    let sources = [
        ("a", "mod inner;"),
        ("a/inner", "use crate::{c::C, b::{self, B as Bee}};"),
        ("b", "fn f() { super::a::g(); } // crate::c"),
        ("c", "mod inner;"),
        ("c/inner", "use super::C;"),
    ];
    let sources = sources.map(|(path, source)| {
        (
            path.split('/').map(String::from).collect(),
            source.to_owned(),
        )
    });
    assert_eq!(
        circles(&sources.into()),
        ["c::inner -> its parent c", "a -> b", "b -> a"]
    );
}

#[test]
fn a_layer_imports_only_those_below_it_and_no_scene_another() {
    let depth = |module: &Module| LAYERS.iter().position(|&layer| module[0] == layer).unwrap();
    for (from, to) in imports(&sources("src")) {
        assert!(depth(&from) <= depth(&to), "{from:?} imports {to:?}");
        let are_scenes = [&from, &to]
            .iter()
            .all(|module| module.len() > 1 && module[0] == "scenes");
        assert!(!are_scenes || from[1] == to[1], "{from:?} imports {to:?}");
    }
}

#[test]
fn every_scene_has_the_same_rooms() {
    let sources = sources("src");
    for info in scenes::registry().iter() {
        for room in ["state", "action", "commands", "view", "update", "card"] {
            let module = ["scenes", info.scene.0, room].map(String::from);
            assert!(sources.contains_key(module.as_slice()), "{module:?}");
        }
    }
}

/// The pairs of our systems that could run in either order, and touch the same data.
fn ambiguities(app: &mut App) -> Vec<String> {
    let world = app.world_mut();
    let labels: Vec<_> = world
        .resource::<Schedules>()
        .iter()
        .map(|(_, schedule)| schedule.label())
        .collect();
    let is_ours = |name: &str| name.starts_with("pentacade::") || name.starts_with(module_path!());
    let mut found = Vec::new();
    for label in labels {
        world.schedule_scope(label, |world, schedule| {
            schedule.initialize(world).unwrap();
            let names: std::collections::HashMap<_, _> = (schedule.systems().unwrap())
                .map(|(key, system)| (key, system.name().to_string()))
                .collect();
            for (one, other, data) in schedule.graph().conflicting_systems().iter() {
                let (one, other) = (&names[one], &names[other]);
                let data = data.iter().map(|&id| {
                    world
                        .components()
                        .get_name(id)
                        .unwrap()
                        .shortname()
                        .to_string()
                });
                if is_ours(one) && is_ours(other) {
                    found.push(format!(
                        "{label:?}: {one} and {other}: {:?}",
                        Vec::from_iter(data)
                    ));
                }
            }
        });
    }
    found
}

#[test]
fn no_two_of_our_systems_run_in_an_ambiguous_order() {
    let mut game = Game::new();
    let found = ambiguities(&mut game.app);
    assert!(found.is_empty(), "{found:#?}");

    fn one(_: ResMut<ClearColor>) {}
    fn other(_: Res<ClearColor>) {}
    game.app.add_systems(Startup, (one, other));
    assert_eq!(ambiguities(&mut game.app).len(), 1);
}
