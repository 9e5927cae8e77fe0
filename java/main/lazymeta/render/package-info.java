/** Explanations and scores as text, JSON and CSV. */
package lazymeta.render;
