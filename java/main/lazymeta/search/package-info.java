/** Imitates the behaviour of WEKA's own neighbour search, for NativeNNSearch. */
package lazymeta.search;
