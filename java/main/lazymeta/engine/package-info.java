/** What both classifiers share: neighbourhood in, local prediction out. */
package lazymeta.engine;
