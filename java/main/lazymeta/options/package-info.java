/** Reads and edits the values of options. */
package lazymeta.options;
