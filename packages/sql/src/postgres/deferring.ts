/** The sessions whose transaction has foreign keys that must wait for a later table's rows. */
export const deferring = new WeakSet<object>();
