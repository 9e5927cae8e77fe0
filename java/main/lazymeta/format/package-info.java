/** The record that a saved model holds. */
package lazymeta.format;
