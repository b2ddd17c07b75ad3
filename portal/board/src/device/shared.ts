// How the service worker hands the page a file that another app has shared.

/** The path that the manifest names, the cache that holds the file, and the page's query. */
export const SHARED = "shared";
