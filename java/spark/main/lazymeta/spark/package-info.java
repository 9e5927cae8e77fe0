/** Scores Spark DataFrames with a saved model. */
package lazymeta.spark;
