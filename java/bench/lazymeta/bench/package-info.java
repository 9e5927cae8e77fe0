/**
 * The experiments and benchmarks behind {@code ./dev}, and the data that they and the tests use.
 */
package lazymeta.bench;
