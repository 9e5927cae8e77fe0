/** What LazyMeta and LazyBlend have in common as WEKA schemes. */
package lazymeta;
