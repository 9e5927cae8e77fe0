/** Threads, progress, notices and measures. */
package lazymeta.work;
