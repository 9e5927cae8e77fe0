/** How strongly a row's neighbours contradict its class. */
package lazymeta.suspicion;
