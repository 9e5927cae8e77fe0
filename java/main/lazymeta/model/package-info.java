/** The built models of LazyMeta and LazyBlend. */
package lazymeta.model;
