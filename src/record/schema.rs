//! The record of how a data frame's columns are read.

use serde::{Deserialize, Serialize};

use super::mirror;
use crate::cells::{Kind, Notation};
use crate::frame::{Field, Schema};

mirror!(Kind, KindOfCellRecord { Number, Date });
mirror!(Notation, NotationRecord { DecimalPoint, DecimalComma, DayFirst, MonthFirst });

#[derive(Serialize, Deserialize)]
enum FieldRecord {
    Quantities { kind: KindOfCellRecord, notation: Option<NotationRecord>, unit: String },
    Nominal { labels: Vec<String>, gaps: Vec<String> },
    Text,
    Counter,
}

#[derive(Serialize, Deserialize)]
pub struct SchemaRecord {
    width: usize,
    sparse: bool,
    fields: Vec<(String, FieldRecord)>,
    class_labels: Option<usize>,
    groups: Vec<String>,
}

impl SchemaRecord {
    pub fn of(schema: &Schema) -> Self {
        let record = |field: &Field| match field {
            Field::Quantities { kind, notation, unit } => FieldRecord::Quantities {
                kind: (*kind).into(),
                notation: notation.map(Into::into),
                unit: unit.clone(),
            },
            Field::Nominal { labels, gaps } => {
                FieldRecord::Nominal { labels: labels.in_order(), gaps: gaps.clone() }
            }
            Field::Text => FieldRecord::Text,
            Field::Counter => FieldRecord::Counter,
        };
        Self {
            width: schema.width,
            sparse: schema.sparse,
            fields: schema
                .fields
                .iter()
                .map(|(name, field)| (name.clone(), record(field)))
                .collect(),
            class_labels: schema.class_labels,
            groups: schema.groups.in_order(),
        }
    }

    pub fn open(self) -> Schema {
        let field = |record| match record {
            FieldRecord::Quantities { kind, notation, unit } => {
                Field::Quantities { kind: kind.into(), notation: notation.map(Into::into), unit }
            }
            FieldRecord::Nominal { labels, gaps } => Field::Nominal { labels: labels.into(), gaps },
            FieldRecord::Text => Field::Text,
            FieldRecord::Counter => Field::Counter,
        };
        Schema {
            width: self.width,
            sparse: self.sparse,
            fields: self.fields.into_iter().map(|(name, record)| (name, field(record))).collect(),
            class_labels: self.class_labels,
            groups: self.groups.into(),
        }
    }
}
