//! Times the core or kiddo on the data that compare.py wrote, and prints the figures as JSON.
//!
//! Usage: `nearest lazymeta|kiddo FOLDER WIDTH`. It builds against release 0.2.0 too.

use std::hint::black_box;
use std::num::NonZero;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs};

use kiddo::{ImmutableKdTree, SquaredEuclidean};
use lazymeta::{Attribute, Dataset, Rows, Settings};
use serde_json::{Value, json};

const FEW_QUERIES: usize = 10;
const SINGLE_QUERIES: usize = 200;

fn read(file: &Path) -> Vec<f64> {
    let bytes = fs::read(file).expect("compare.py writes the data");
    bytes.as_chunks().0.iter().map(|&value| f64::from_ne_bytes(value)).collect()
}

/// The median of as many runs as fit into half a second, and of at least five.
fn seconds<T>(work: impl Fn() -> T) -> f64 {
    let (mut times, began) = (Vec::new(), Instant::now());
    while times.len() < 5 || began.elapsed() < Duration::from_millis(500) {
        let start = Instant::now();
        black_box(work());
        times.push(start.elapsed());
    }
    times.sort();
    times[times.len() / 2].as_secs_f64()
}

/// `build` makes an index, in which `search` finds so many rows for each query.
fn figures<I, T>(
    (queries, width): (&[f64], usize),
    build: impl Fn() -> I,
    search: impl Fn(&I, &[f64], usize) -> Vec<Vec<T>>,
    row: impl Fn(&T) -> u32,
) -> Value {
    let (index, count) = (build(), (queries.len() / width) as f64);
    let found = search(&index, queries, 10);
    let one_by_one =
        |count| queries.chunks(width).take(count).for_each(|it| drop(search(&index, it, 10)));
    // The core improves its index when that pays, and these queries let it settle.
    one_by_one(usize::MAX);
    let for_many = build();
    json!({
        "found": Vec::from_iter(found.iter().map(|rows| Vec::from_iter(rows[..10].iter().map(&row)))),
        "batch": seconds(|| search(&index, queries, 10)) / count,
        "many": seconds(|| search(&for_many, queries, 128)) / count,
        "single": seconds(|| one_by_one(SINGLE_QUERIES)) / SINGLE_QUERIES as f64,
        "build_and_few": seconds(|| search(&build(), &queries[..FEW_QUERIES * width], 10)),
        "build_and_batch": seconds(|| search(&build(), queries, 10)),
    })
}

fn main() {
    let arguments: Vec<_> = env::args().collect();
    let [_, library, folder, width] = &arguments[..] else { panic!("three arguments") };
    let (folder, width) = (Path::new(folder), width.parse().expect("a width"));
    let (rows, queries) = (read(&folder.join("rows.f64")), read(&folder.join("queries.f64")));
    let figures = if library == "kiddo" {
        let build = || ImmutableKdTree::<f64, 4>::new_from_slice(rows.as_chunks().0).unwrap();
        let search = |tree: &ImmutableKdTree<f64, 4>, queries: &[f64], k| {
            let k = NonZero::new(k).unwrap();
            let one = |query| tree.query(query).nearest_n::<SquaredEuclidean<f64>>(k).execute();
            queries.as_chunks().0.iter().map(one).collect()
        };
        figures((&queries, width), build, search, |found| found.item)
    } else {
        let search = |dataset: &Dataset, queries: &[f64], k| {
            dataset.nearest(Rows::flat(width, queries).unwrap(), &[], k).unwrap()
        };
        let build = || {
            let settings = Settings::new(vec![Attribute::Numeric; width]);
            let mut dataset =
                Dataset::new(Settings { normalize: false, threads: 1, ..settings }).unwrap();
            dataset.add(Rows::flat(width, &rows).unwrap()).unwrap();
            dataset
        };
        figures((&queries, width), build, search, |found| found.row)
    };
    println!("{figures}");
}
