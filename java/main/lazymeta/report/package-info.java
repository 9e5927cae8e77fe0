/** Values, tables and charts as people read them, for the commands and the Explorer tab alike. */
package lazymeta.report;
