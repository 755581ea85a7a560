#!/usr/bin/env python3
"""Prints the licences of the fonts and of every crate that is linked in: notices.py [TARGET]"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

CHECKOUT = Path(__file__).parent.parent
NOTICE_WORDS = ("licen", "copying", "notice", "copyright", "unlicense", "ofl", "ufl")


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked"]
    return subprocess.run(command, cwd=CHECKOUT, check=True, stdout=subprocess.PIPE, text=True).stdout


def notice_files(folder: Path) -> list[Path]:
    named = [path for path in folder.iterdir() if path.name.lower().startswith(NOTICE_WORDS)]
    nested = [path for inner in named if inner.is_dir() for path in inner.iterdir()]
    of_fonts = list(folder.glob("fonts/*.txt"))
    return sorted(path for path in named + nested + of_fonts if path.is_file())


def main() -> None:
    target = [f"--target={triple}" for triple in sys.argv[1:]]
    tree = cargo("tree", *target, "--edges", "normal,no-proc-macro", "--prefix", "none", "--format", "{p}")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    users_of_text: defaultdict[str, list[str]] = defaultdict(list)
    for licence in sorted(CHECKOUT.glob("assets/fonts/*-LICENSE.txt")):
        users_of_text[licence.read_text().strip()].append(licence.name.split("-")[0])

    print("Pentacade includes the following work of others.\n")
    for package in json.loads(cargo("metadata", "--format-version", "1"))["packages"]:
        if not package["source"] or (package["name"], f"v{package['version']}") not in linked:
            continue
        name = f"{package['name']} {package['version']}"
        print(f"{name}: {package['license']}; {package['repository'] or ', '.join(package['authors'])}")
        for path in notice_files(Path(package["manifest_path"]).parent):
            users_of_text[path.read_text(errors="replace").strip()].append(name)

    for text, users in users_of_text.items():
        print(f"\n{'=' * 78}\n{', '.join(users)}\n{'=' * 78}\n\n{text}")


main()
