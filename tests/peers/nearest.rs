//! Times the core and kiddo on the data that compare.py wrote, and saves their answers for it.

use std::num::NonZero;
use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use criterion::Criterion;
use kiddo::{ImmutableKdTree, SquaredEuclidean};
use lazymeta::{Attribute, Dataset, Rows, Settings};

const K: usize = 10;

fn read(file: &Path) -> Vec<f64> {
    let bytes = fs::read(file).expect("compare.py writes the data");
    bytes.as_chunks().0.iter().map(|&value| f64::from_ne_bytes(value)).collect()
}

fn time<T>(name: &str, folder: &Path, search: impl Fn() -> Vec<Vec<T>>, row: impl Fn(&T) -> u32) {
    let line = |found: &Vec<T>| found.iter().map(|each| row(each).to_string()).collect::<Vec<_>>();
    let lines: Vec<_> = search().iter().map(|found| line(found).join(" ")).collect();
    fs::write(folder.join(format!("{name}.txt")), lines.join("\n")).expect("a writable folder");
    let mut criterion = Criterion::default().sample_size(20).warm_up_time(Duration::from_secs(1));
    criterion.bench_function(name, |bencher| bencher.iter(&search));
}

fn main() {
    let folder = env::var("PEERS_FOLDER").expect("compare.py names the folder");
    let folder = Path::new(&folder);
    let width = env::var("PEERS_WIDTH").ok().and_then(|width| width.parse().ok()).expect("a width");
    let (rows, queries) = (read(&folder.join("rows.f64")), read(&folder.join("queries.f64")));

    let settings = Settings::new(vec![Attribute::Numeric; width]);
    let mut dataset = Dataset::new(Settings { normalize: false, threads: 1, ..settings }).unwrap();
    dataset.add(Rows::flat(width, &rows).unwrap()).unwrap();
    let ours = || dataset.nearest(Rows::flat(width, &queries).unwrap(), &[], K).unwrap();
    time("lazymeta", folder, ours, |found| found.row);

    if width == 4 {
        let tree = ImmutableKdTree::<f64, 4>::new_from_slice(rows.as_chunks().0).unwrap();
        let k = NonZero::new(K).unwrap();
        let one = |query| tree.query(query).nearest_n::<SquaredEuclidean<f64>>(k).execute();
        let theirs = || queries.as_chunks().0.iter().map(one).collect();
        time("kiddo", folder, theirs, |found| found.item);
    }
}
