/** The habits of WEKA's own neighbour search, which a drop-in has to share. */
package lazymeta.search;
