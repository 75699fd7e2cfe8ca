import type { Finding } from '@rowmill/core';
import type { KeyPath } from '@rowmill/core/advanced';
import type { PipelineDocument } from '../config-loader.js';

/** A document as it is checked and built. If it had `each_table`, that has been written out under `tables`. */
export interface ExpandedDocument extends PipelineDocument {
  readonly expansion?: {
    /** The tables in their order, which a mapping would lose for a name such as `2024`. */
    readonly names: readonly string[];
    /** The messages about what the listing left behind. */
    readonly findings: readonly Finding[];
    /** Gives the path in the user's file that a path of the expanded document came from. */
    placeOf(path: KeyPath): KeyPath;
  };
}
