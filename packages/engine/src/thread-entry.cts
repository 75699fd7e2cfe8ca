// Piscina loads a thread's code with `require`. Node 20 aborts the whole process if a thread is stopped while it is
// requiring an ES module, as when a run ends before its threads have started. So the real code is imported from here.
const loading = import('./pool.worker.js');

export = async (call: never): Promise<unknown> => (await loading).default(call);
