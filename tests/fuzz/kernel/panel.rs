//! Models that differ only in what must not change an answer.

use std::fmt::Debug;

use lazymeta::{Dataset, IndexKind, InstructionSet, Result, Rows, Settings};

/// Each index, with whether its rows are sparse.
const MEMBERS: [(IndexKind, bool); 5] = [
    (IndexKind::Auto, false),
    (IndexKind::Scan, false),
    (IndexKind::KdTree, false),
    (IndexKind::BallTree, false),
    (IndexKind::Auto, true),
];

pub struct Panel {
    width: usize,
    models: [Dataset; MEMBERS.len()],
}

impl Panel {
    pub fn new(settings: &Settings) -> Self {
        let mut sets = InstructionSet::available();
        let models = MEMBERS.map(|(index, sparse)| {
            let instruction_set = sets.next().unwrap_or_else(InstructionSet::best);
            Dataset::new(Settings { index, sparse, instruction_set, ..settings.clone() }).unwrap()
        });
        Self { width: settings.attributes.len(), models }
    }

    pub fn sparse(&self) -> &Dataset {
        &self.models[MEMBERS.len() - 1]
    }

    /// What every dataset answers when given these rows, or `None` if every dataset refuses.
    pub fn agreed<T: PartialEq + Debug>(
        &mut self,
        values: &[f64],
        call: impl Fn(&mut Dataset, Rows) -> Result<T>,
    ) -> Option<T> {
        let (mut ends, mut attributes, mut stored) = (Vec::new(), Vec::new(), Vec::new());
        for row in values.chunks(self.width) {
            for (attribute, &value) in (0..).zip(row).filter(|&(_, &value)| value != 0.0) {
                attributes.push(attribute);
                stored.push(value);
            }
            ends.push(stored.len() as u32);
        }
        let dense = Rows::flat(self.width, values).unwrap();
        let sparse = Rows::sparse(self.width, &ends, &attributes, &stored).unwrap();

        let [first, others @ ..] = &mut self.models;
        let answer = call(first, dense).ok();
        for (dataset, member @ (_, is_sparse)) in others.iter_mut().zip(&MEMBERS[1..]) {
            let rows = if *is_sparse { sparse } else { dense };
            assert_eq!(call(dataset, rows).ok(), answer, "{member:?} disagrees");
        }
        answer
    }
}
