//! The factorisations, all by faer and all on the caller's thread. Of a symmetric matrix they read
//! only the lower triangle.

use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::cholesky::llt;
use faer::linalg::matmul::triangular::{self, BlockStructure};
use faer::{Accum, ColRef, Mat, MatMut, MatRef, Par, Side};

/// The Cholesky factor of a positive definite matrix.
pub struct Cholesky<'a>(MatRef<'a, f64>);

impl<'a> Cholesky<'a> {
    /// Overwrites the matrix. `None` if rounding has left it indefinite.
    pub fn of(mut matrix: MatMut<'a, f64>) -> Option<Self> {
        use faer::reborrow::{IntoConst, ReborrowMut};
        let needs = llt::factor::cholesky_in_place_scratch::<f64>(
            matrix.nrows(),
            Par::Seq,
            Default::default(),
        );
        let mut scratch = MemBuffer::new(needs);
        let stack = MemStack::new(&mut scratch);
        llt::factor::cholesky_in_place(
            matrix.rb_mut(),
            Default::default(),
            Par::Seq,
            stack,
            Default::default(),
        )
        .ok()?;
        Some(Self(matrix.into_const()))
    }

    /// Replaces each column by the solution for it.
    pub fn solve(&self, columns: MatMut<f64>) {
        llt::solve::solve_in_place(self.0, columns, Par::Seq, MemStack::new(&mut []));
    }

    pub fn inverse(&self) -> Mat<f64> {
        let size = self.0.nrows();
        let mut inverse = Mat::zeros(size, size);
        let mut scratch = MemBuffer::new(llt::inverse::inverse_scratch::<f64>(size, Par::Seq));
        llt::inverse::inverse(inverse.as_mut(), self.0, Par::Seq, MemStack::new(&mut scratch));
        mirror(inverse.as_mut());
        inverse
    }
}

/// Copies the lower triangle into the upper one.
pub fn mirror(mut matrix: MatMut<f64>) {
    for column in 1..matrix.ncols() {
        for row in 0..column {
            matrix[(row, column)] = matrix[(column, row)];
        }
    }
}

/// The eigenvalues of a positive semidefinite matrix, largest first, and their vectors as columns.
/// Should the iteration fail, the diagonal and the axes stand in for them.
pub fn eigen(matrix: MatRef<f64>) -> (Vec<f64>, Mat<f64>) {
    let size = matrix.nrows();
    match (size > 0).then(|| matrix.self_adjoint_eigen(Side::Lower)) {
        Some(Ok(found)) => (
            found.S().column_vector().iter().rev().map(|value| value.max(0.0)).collect(),
            found.U().reverse_cols().to_owned(),
        ),
        _ => ((0..size).map(|axis| matrix[(axis, axis)]).collect(), Mat::identity(size, size)),
    }
}

/// What a row of this weight adds to the diagonal of a kernel matrix. The constant covers the
/// rounding of the distances.
pub fn ridge(penalty: f64, weight: f64) -> f64 {
    penalty / weight + 1e-6
}

/// The products of a matrix's columns with each other, for half the work of a general product.
pub fn gram(matrix: MatRef<f64>) -> Mat<f64> {
    let (lower, full) = (BlockStructure::TriangularLower, BlockStructure::Rectangular);
    let mut products = Mat::zeros(matrix.ncols(), matrix.ncols());
    triangular::matmul(
        products.as_mut(),
        lower,
        Accum::Replace,
        matrix.transpose(),
        full,
        matrix,
        full,
        1.0,
        Par::Seq,
    );
    mirror(products.as_mut());
    products
}

/// The weighted sum of the outer products of a matrix's rows.
pub fn scatter(matrix: MatRef<f64>, weights: &[f64]) -> Mat<f64> {
    matrix.transpose() * scale_rows(matrix, weights)
}

pub fn rows_of(matrix: MatRef<f64>, rows: &[usize]) -> Mat<f64> {
    let mut picked = Mat::zeros(rows.len(), matrix.ncols());
    for (number, column) in matrix.col_iter().enumerate() {
        picked
            .col_as_slice_mut(number)
            .iter_mut()
            .zip(rows)
            .for_each(|(cell, &row)| *cell = column[row]);
    }
    picked
}

/// Multiplies each column by its factor, and drops those that have none.
pub fn scale_columns(matrix: MatRef<f64>, factors: &[f64]) -> Mat<f64> {
    matrix.subcols(0, factors.len()) * ColRef::from_slice(factors).as_diagonal()
}

/// Multiplies each row by its factor.
pub fn scale_rows(matrix: MatRef<f64>, factors: &[f64]) -> Mat<f64> {
    ColRef::from_slice(factors).as_diagonal() * matrix
}

/// Subtracts from each column its weighted mean, and returns the means.
pub fn centre(matrix: &mut Mat<f64>, weights: &[f64]) -> Vec<f64> {
    let total = weights.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    let columns = 0..matrix.ncols();
    let centre = |column| {
        let values = matrix.col_as_slice_mut(column);
        let mean = super::dot(values, weights) / total;
        values.iter_mut().for_each(|value| *value -= mean);
        mean
    };
    columns.map(centre).collect()
}

/// The inverse of the scatter matrix of centred rows, with `ridge` added to its diagonal.
pub fn precision(rows: MatRef<f64>, ridge: f64) -> Mat<f64> {
    let mut scatter = rows.transpose() * rows;
    scatter.diagonal_mut().column_vector_mut().iter_mut().for_each(|cell| *cell += ridge);
    let identity = || Mat::identity(rows.ncols(), rows.ncols());
    Cholesky::of(scatter.as_mut()).map_or_else(identity, |factor| factor.inverse())
}
