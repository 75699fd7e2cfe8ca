import { RowmillError } from '@rowmill/core';
import { isAtLeast } from '@rowmill/core/advanced';
import type { RunScope } from './scope.js';

/** Reports the messages that concern none of the run's tables, and fails if `haltOn` says that one of them must. */
export function reportFindings({ plan, validation }: RunScope): void {
  const { findings = [], haltOn = 'critical' } = plan.settings;
  // An earlier attempt's messages may have been restored.
  const known = new Set(validation.messages.map(({ message }) => message));
  if (plan.isPartial || findings.some(({ message }) => known.has(message))) return;
  const halting = findings.find(({ severity }) => isAtLeast(severity, haltOn));
  for (const finding of findings) if (finding !== halting) validation.add(finding);
  if (halting) throw new RowmillError(halting.code, halting.message, halting);
}
