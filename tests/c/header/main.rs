//! Checks that the committed C header is the one that cbindgen makes of the bridge, or with
//! `--write` makes it so. It runs in the project's root.

use std::error::Error;
use std::{env, fs};

const HEADER: &str = "src/bridge/lazymeta.h";

fn main() -> Result<(), Box<dyn Error>> {
    let config = cbindgen::Config::from_file("src/bridge/cbindgen.toml")?;
    let builder = cbindgen::Builder::new().with_config(config).with_src("src/bridge/c/mod.rs");
    let mut generated = Vec::new();
    builder.generate()?.write(&mut generated);
    let generated = String::from_utf8(generated)?;
    if env::args().any(|argument| argument == "--write") {
        return Ok(fs::write(HEADER, generated)?);
    }
    // By lines, since Git may check the file out with Windows line ends.
    if fs::read_to_string(HEADER)?.lines().ne(generated.lines()) {
        return Err(format!("{HEADER} is stale: run `./dev cHeader`").into());
    }
    Ok(())
}
