//! The tables that `lazymeta._tables` passes.

use numpy::{PyReadonlyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyList};

use crate::frame::{Frame, Series};
use crate::memory;
use crate::rows::Rows;

type Numbers<'py> = PyReadonlyArray1<'py, f64>;
type Indices<'py> = PyReadonlyArray1<'py, u32>;

pub enum Table<'py> {
    Dense(PyReadonlyArray2<'py, f64>),
    /// The width, and then the parts of [`Rows::sparse`].
    Sparse((usize, Indices<'py>, Indices<'py>, Numbers<'py>)),
    Columns(Vec<(String, Series)>),
}

impl<'py> FromPyObject<'_, 'py> for Table<'py> {
    type Error = PyErr;

    fn extract(table: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if let Ok(columns) = table.cast::<PyList>() {
            return columns
                .iter()
                .map(|it| column(&it))
                .collect::<PyResult<_>>()
                .map(Self::Columns);
        }
        table.extract().map(Self::Dense).or_else(|_| table.extract().map(Self::Sparse))
    }
}

impl Table<'_> {
    pub fn frame(&self) -> PyResult<Frame<'_>> {
        Ok(match self {
            Self::Dense(matrix) if !matrix.is_c_contiguous() => {
                return Err(PyValueError::new_err("the matrix must be in row-major order"));
            }
            Self::Dense(matrix) => {
                Frame::Matrix(Rows::flat(matrix.shape()[1], matrix.as_slice()?)?)
            }
            Self::Sparse((width, ends, attributes, values)) => Frame::Matrix(Rows::sparse(
                *width,
                ends.as_slice()?,
                attributes.as_slice()?,
                values.as_slice()?,
            )?),
            Self::Columns(columns) => Frame::Columns(columns),
        })
    }
}

fn column(column: &Bound<PyAny>) -> PyResult<(String, Series)> {
    let (name, kind, cells): (String, String, Bound<PyAny>) = column.extract()?;
    let numbers = || PyResult::Ok(cells.extract::<Numbers>()?.as_array().to_vec());
    let series = match kind.as_str() {
        "numbers" => Series::Numbers(numbers()?),
        "integers" => Series::Integers(numbers()?),
        "dates" => Series::Dates(numbers()?),
        "categories" => Series::Categories(strings(cells.cast()?)?),
        _ => Series::Strings(strings(cells.cast()?)?),
    };
    Ok((name, series))
}

/// Any objects as text. One gap turns a column's 7 into 7.0, so both read "7".
pub fn strings(cells: &Bound<PyList>) -> PyResult<Vec<Option<String>>> {
    let mut strings = memory::with_capacity(cells.len())?;
    for cell in cells {
        strings.push(match cell.cast::<PyFloat>().map(|it| it.value()) {
            Ok(number) => (!number.is_nan()).then(|| number.to_string()),
            Err(_) if cell.is_none() => None,
            Err(_) => Some(cell.str()?.to_string_lossy().into()),
        });
    }
    Ok(strings)
}
