// A build script is no part of the program, whose files all go through `platform`.
#![allow(clippy::disallowed_methods)]

use std::{env, fs, io};

fn main() -> io::Result<()> {
    // `include_dir!` notices changed files, but not new ones.
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=levels");
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        link_icon()?;
    }
    Ok(())
}

fn link_icon() -> io::Result<()> {
    // An .ico file may be a PNG behind this header: one picture, 256x256, 32 bits a pixel.
    const HEADER: [u8; 14] = [0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 1, 0, 32, 0];
    let picture = fs::read("assets/icon.png")?;
    let [length, start] = [picture.len(), HEADER.len() + 8].map(|it| (it as u32).to_le_bytes());
    let icon = env::var("OUT_DIR").map_err(io::Error::other)? + "/icon.ico";
    fs::write(&icon, [&HEADER[..], &length, &start, &picture].concat())?;
    winresource::WindowsResource::new()
        .set_icon(&icon)
        .set("FileDescription", "Pentacade")
        .compile()
}
