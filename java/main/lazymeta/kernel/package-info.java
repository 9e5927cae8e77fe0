/** The values of options that choose a kernel, a distance or an index. */
package lazymeta.kernel;
