/** Cross-validates whole schemes, or lazy ones across radii or values of k. */
package lazymeta.study;
