//! All that the saved models of earlier releases need. They must keep their predictions, so nothing
//! here may change a result.

pub mod format1;
pub mod format2;
