/** The training rows and their attributes, as WEKA gave them. */
package lazymeta.data;
