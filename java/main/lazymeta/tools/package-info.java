/** The commands for {@code weka.Run}. */
package lazymeta.tools;
