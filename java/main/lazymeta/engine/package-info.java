/** What {@code explain} returns. */
package lazymeta.engine;
