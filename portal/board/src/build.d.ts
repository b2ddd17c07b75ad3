// What bundle.js defines.

/** Whether this build has the native engine, the tab's node and the solvers. */
declare const HAS_WEBASSEMBLY: boolean;
