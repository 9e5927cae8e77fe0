/** Shows what a lazy model did: explanations and the radius curve, as data, text and charts. */
package lazymeta.tools;
