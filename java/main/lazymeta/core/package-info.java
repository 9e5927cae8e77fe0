/** The bridge to the Rust core. Nothing here is public API. */
package lazymeta.core;
