/** Cross-validates lazy schemes across radii or values of k, on the Experimenter's folds. */
package lazymeta.study;
