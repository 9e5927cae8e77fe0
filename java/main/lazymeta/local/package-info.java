/** Trains a WEKA learner on each query's local set. */
package lazymeta.local;
