/** The Explorer's Lazy tab. */
package lazymeta.gui;
