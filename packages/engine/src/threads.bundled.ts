/** A bundle has no files for threads to load, so its tasks run on the calling thread. */
export const startThreads = undefined;
