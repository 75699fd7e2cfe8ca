/** One step of a row's way, and what a bad row there means for the run. It is plain data. */
export interface StageRole {
  /** Dead letters record it. */
  readonly name: string;
  /** Its bad rows are dropped, and the run goes on even without a dead letter. */
  readonly dropsBadRows?: boolean;
  /** Its bad rows are logged even if a dead letter keeps them. */
  readonly logsBadRows?: boolean;
  /** Its columns may have been renamed, so their names say nothing of the source's cells. */
  readonly mayBeRenamed?: boolean;
  /** What else than a dead letter would let the run go on past its bad rows. */
  readonly remedy?: string;
}

export const READ: StageRole = { name: 'read' };
export const PROCESSORS: StageRole = { name: 'processors', mayBeRenamed: true };
export const MENDED: StageRole = { name: 'keys', mayBeRenamed: true };
export const RELATIONS: StageRole = { name: 'relations', remedy: 'cascade: true' };
export const CASCADE: StageRole = { name: 'cascade', dropsBadRows: true };
export const SINK: StageRole = { name: 'sink', mayBeRenamed: true };
