// DuckDB adds casts of its own where two types meet, and they round. Only its plan shows them.
import { type Finding, quoted, RowmillError } from '@rowmill/core';
import {
  calledBy,
  isFloatOfExact,
  placeOf,
  type Plan,
  type PlanNode,
  type PlanType,
  typeOf,
} from './plan.js';

const EXACT_OPERATORS = /^([-+*%]|add|subtract|multiply|mod)$/;

const scaleOf = ({ type_info }: PlanType) => type_info?.scale ?? 0;

/**
 * Fails with `DTYPE_MISMATCH` if a cast that the user didn't write would round a decimal or a quoted value. Gives a
 * warning if one would round nanoseconds, which most of DuckDB's functions do.
 */
export function checkImplicitCasts(plan: Plan, title: string): Finding | undefined {
  const casts = implicitCastsOf(plan);
  const isMadeFloat = (node: PlanNode) => casts.has(node) && isFloatOfExact(node);
  const inexact = plan.bound.find(
    (node) => EXACT_OPERATORS.test(calledBy(node)) && node.children?.every(isMadeFloat),
  );
  if (inexact) {
    const message = `${title} has a ${quoted(calledBy(inexact))} of numbers that need over 38 digits together, so DuckDB would make floats of them. Cast the wider one, as with ::decimal(30,4), or with ::double if a float will do.`;
    throw new RowmillError('DTYPE_MISMATCH', message);
  }
  let warning: Finding | undefined;
  for (const { to, child } of casts.values()) {
    const from = typeOf(child);
    const value = child.value?.value;
    if (from?.id === 'VARCHAR' && typeof value === 'string' && losesText(value, to)) {
      const message = `${title} has the text ${quoted(value)}, which DuckDB would change to fit the ${to.id} beside it. Cast it to a type that holds it, as with ::decimal(18,4) or ::timestamptz.`;
      throw new RowmillError('DTYPE_MISMATCH', message);
    }
    if (from?.id === 'DECIMAL' && to.id === 'DECIMAL' && losesPlaces(value, scaleOf(from) - scaleOf(to))) {
      const message = `${title} mixes decimals that need over 38 digits together, so DuckDB would round ${scaleOf(from)} places to ${scaleOf(to)}. Cast the wider one, as with ::decimal(38,${scaleOf(from)}).`;
      throw new RowmillError('DTYPE_MISMATCH', message);
    }
    if (/^TIME.*_NS$/.test(from?.id ?? '') && /^TIME(?!.*_NS$)/.test(to.id)) {
      const message = `${title} uses nanoseconds where DuckDB rounds them to microseconds. If that will do, cast them, as with ::timestamp.`;
      warning = { severity: 'warning', code: 'NANOSECONDS_ROUNDED', message };
    }
  }
  return warning;
}

function implicitCastsOf(plan: Plan): Map<PlanNode, { to: PlanType; child: PlanNode }> {
  const written = new Set(plan.written.filter((node) => node.class === 'CAST').map(placeOf));
  return new Map(
    plan.bound.flatMap((node) => {
      const [to, child] = [node.return_type, node.children?.[0]];
      if (node.type !== 'OPERATOR_CAST' || !to || !child) return [];
      // An implicit cast has the place of its operand, even where that is a written cast.
      return written.has(placeOf(node)) && placeOf(node) !== placeOf(child)
        ? []
        : [[node, { to, child }] as const];
    }),
  );
}

/** @param digits The digits of a constant, as an integer. */
function losesPlaces(digits: unknown, places: number): boolean {
  return places > 0 && !(Number.isSafeInteger(digits) && (digits as number) % 10 ** places === 0);
}

function losesText(text: string, to: PlanType): boolean {
  if (to.id === 'DATE') return /[ T](?=\d+:)[\d:.]*[1-9]/.test(text);
  if (to.id === 'TIMESTAMP' && /:[\d.]+ ?[+-][\d:]*[1-9]/.test(text)) return true;
  if (/^TIME(?!.*_NS$)/.test(to.id)) return /\.\d{6,}[1-9]/.test(text);
  const number = /^\s*[+-]?(\d*)\.?(\d*)(?:e([+-]?\d+))?\s*$/i.exec(text);
  if (!number || !/INT(EGER)?$|^DECIMAL$/.test(to.id)) return false;
  const [, whole, fraction, exponent = 0] = number;
  const kept = whole.length + Number(exponent) + scaleOf(to);
  return /[1-9]/.test((whole + fraction).slice(Math.max(kept, 0)));
}
