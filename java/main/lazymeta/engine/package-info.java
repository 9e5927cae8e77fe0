/** What {@code explain} and {@code assess} return. */
package lazymeta.engine;
