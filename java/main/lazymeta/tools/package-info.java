/** The commands, the files that they read and write, and the Lazy tab's view of a model. */
package lazymeta.tools;
