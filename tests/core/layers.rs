//! The modules stack: each uses only those below it, and names them.

use std::fs;
use std::path::Path;

/// From the bottom up.
const STACK: [&str; 29] = [
    "error",
    "memory",
    "cells",
    "threads",
    "isa",
    "distance",
    "numeric",
    "settings",
    "rows",
    "frame",
    "nearest",
    "loss",
    "quality",
    "race",
    "ranks",
    "scaled",
    "index",
    "select",
    "dataset",
    "training",
    "validation",
    "features",
    "space",
    "blend",
    "explain",
    "record",
    "legacy",
    "model",
    "bridge",
];

fn level(module: &str, file: &Path) -> usize {
    let found = STACK.iter().position(|&it| it == module);
    found.unwrap_or_else(|| panic!("{}: `{module}` is no module of the stack", file.display()))
}

/// Returns the number of uses.
fn check(path: &Path, own: usize) -> usize {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| check(&entry.unwrap().path(), own)).sum();
    }
    let text = fs::read_to_string(path).unwrap();
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    let used = |rest: &str| {
        let module = rest.split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap();
        assert!(
            level(module, path) <= own,
            "{} uses `crate::{module}`, which is above it",
            path.display()
        );
    };
    code.flat_map(|line| line.split("crate::").skip(1)).map(used).count()
}

#[test]
fn no_module_uses_one_above_it_or_goes_through_the_crate_root() {
    let mut uses = 0;
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        if !path.ends_with("lib.rs") {
            uses += check(&path, level(path.file_stem().unwrap().to_str().unwrap(), &path));
        }
    }
    assert!(uses > STACK.len());
}
