/** Chooses neighbourhoods by validation on the training rows. */
package lazymeta.tuning;
