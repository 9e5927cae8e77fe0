/** A built model beside the user's rows, as the commands and the Lazy tab see it. */
package lazymeta.workbench;
