/** The bridge to the Rust kernel. Only the option enums here are public API. */
package lazymeta.kernel;
