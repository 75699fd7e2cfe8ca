import { nameOfType } from '@rowmill/columns';
import { counted, type MessageGroup, withCommas } from '@rowmill/core/advanced';
import type { RowCounts, RunResult } from '../run-result.js';
import type { ColumnProfile } from './column-profile.js';
import { type Findings, kindOf, MOST, type Sample, shortened } from './findings.js';
import { html, type Html, type Part } from './html.js';
import { STYLE } from './style.js';

export interface Subject {
  readonly result: RunResult;
  readonly findings: Findings;
  readonly relations: readonly string[];
  readonly isCheck: boolean;
}

const SEVERITIES = ['critical', 'error', 'warning', 'info'];

/** Renders the report as one HTML page, which has no script and loads nothing. */
export function pageOf(subject: Subject): string {
  const { result, findings, isCheck } = subject;
  const names = shortened([...result.tables.keys()].join(', '));
  const { read, rejected } = result.rows;
  const verdict = isCheck
    ? `Checked only: a run would ${result.isSuccess ? 'succeed' : 'fail'}`
    : `The run ${result.isSuccess ? 'succeeded' : 'failed'}`;
  return html`<!doctype html>
    <html lang="en">
      <meta charset="utf-8" />
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <title>Rowmill report: ${names}</title>
      ${STYLE}
      <h1>${names}</h1>
      <p>
        <b class="${result.isSuccess ? 'good' : 'error'}">${verdict}.</b> ${counted(read, 'row')} read,
        ${withCommas(rejected)} rejected. <span class="faint">${new Date().toUTCString()}</span>
      </p>
      <h2>Where the rows went</h2>
      ${accounts(subject)}
      <h2>Problems</h2>
      ${problems(subject)} ${relationsOf(subject)}
      <h2>Columns</h2>
      <p class="faint">
        As they were read, bad rows included. A value that could not be read counts as a null. Shapes come
        from a sample.
      </p>
      ${[...findings.profiles].slice(0, MOST.tables).map(([name, { columns, width }]) => profile(name, [...columns.values()], width))}
    </html>`.markup;
}

function table(
  headings: readonly Part[],
  rows: readonly (readonly Part[])[],
  numbers: readonly number[] = [],
): Html {
  const kind = (at: number) => (numbers.includes(at) ? 'number' : '');
  const head = headings.map((heading, at) => html`<th class="${kind(at)}">${heading}</th>`);
  const body = rows.map(
    (cells) =>
      html`<tr>
        ${cells.map((cell, at) => html`<td class="${kind(at)}">${cell}</td>`)}
      </tr>`,
  );
  return html`<div class="scroll">
    <table>
      <tr>
        ${head}
      </tr>
      ${body}
    </table>
  </div>`;
}

function more(count: number, what: string): Part {
  return count > 0 && html`<p class="faint">Not shown: ${counted(count, what)}.</p>`;
}

function value(text: string | null | undefined): Html {
  return text === null ? html`<span class="faint">∅</span>` : html`<span class="value">${text}</span>`;
}

function accounts({ result, isCheck }: Subject): Part {
  const row = ([name, { read, written, filtered, rejected }]: [string, RowCounts]) => {
    const good = isCheck ? read - filtered - rejected : written;
    let start = 0;
    const bars = Object.entries({ good, filtered, rejected }).map(([kind, count]) => {
      const width = count > 0 ? Math.max((200 * count) / read, 2) : 0;
      return html`<rect class="${kind}" x="${(start += width) - width}" width="${width}" height="12" />`;
    });
    const bar = html`<svg class="wide" width="204" height="12" aria-hidden="true">${bars}</svg>`;
    return [shortened(name), ...[read, good, filtered, rejected].map(withCommas), bar];
  };
  const rows = [...result.tables].slice(0, MOST.tables).map(row);
  return [
    table(['Table', 'Read', isCheck ? 'Good' : 'Written', 'Filtered', 'Rejected', ''], rows, [1, 2, 3, 4]),
    more(result.tables.size - rows.length, 'table'),
  ];
}

function problems({ result, findings }: Subject): Part {
  const rank = ({ first }: MessageGroup) => SEVERITIES.indexOf(first.severity);
  const groups = result.validation.groups.toSorted((a, b) => rank(a) - rank(b) || b.count - a.count);
  if (groups.length === 0) return html`<p>None.</p>`;
  const shown = groups.slice(0, MOST.kinds).map(({ first, count }) => {
    const samples = findings.samples.get(kindOf(first.table, first)) ?? [];
    const about = [result.tables.size > 1 && first.table, first.relation ?? first.header ?? first.column]
      .filter(Boolean)
      .join(': ');
    // Only a sampled row's message is known to have had its omitted values removed.
    const { problem, hint } =
      samples.at(0) ??
      (findings.omitsAny
        ? { problem: 'The message is left out, since it may quote an omitted column.' }
        : first);
    return html`<h3>
        <span class="${first.severity}">${shortened(first.code)}</span> ${shortened(about)}
        <span class="faint">${first.severity}, ${counted(count, 'time')}</span>
      </h3>
      <p>
        ${samples.length === 0 && placeOf(first) && `${placeOf(first)}: `}${shortened(problem.replace(/[^.?!]$/, '$&.'), 400)}
        ${hint && html`<span class="faint">${shortened(hint, 400)}</span>`}
      </p>
      ${sampleRows(samples)}`;
  });
  return [shown, more(groups.length - shown.length, 'other kind')];
}

function placeOf({ file, line, row }: Pick<Sample, 'file' | 'line' | 'row'>): string {
  return [file && shortened(file), line ? `line ${line}` : row && `row ${row}`].filter(Boolean).join(', ');
}

function sampleRows(samples: readonly Sample[]): Part {
  if (samples.length === 0) return false;
  const columns = [...new Set(samples.flatMap(({ cells }) => cells.map(({ column }) => column)))];
  // The bad columns come before the place too, so that a narrow screen shows them without scrolling.
  const bad = samples[0].cells.filter(({ isOffending }) => isOffending).length;
  const rows = samples.map((sample) =>
    columns
      .map((column) => {
        const cell = sample.cells.find((each) => each.column === column);
        return cell?.isOffending ? html`<mark>${value(cell.text)}</mark>` : value(cell?.text);
      })
      .toSpliced(bad, 0, html`<span class="place faint" title="${sample.problem}">${placeOf(sample)}</span>`),
  );
  return table(columns.toSpliced(bad, 0, 'Where'), rows);
}

function relationsOf({ relations, result }: Subject): Part {
  const lost = (relation: string) =>
    result.validation.groups.reduce(
      (sum, { first, count }) => sum + (first.relation === relation ? count : 0),
      0,
    );
  const rows = relations
    .slice(0, MOST.columns)
    .map((relation) => [shortened(relation, 400), withCommas(lost(relation))]);
  return (
    rows.length > 0 && [
      html`<h2>Relations</h2>`,
      table(['Child → parent', 'Rows rejected or dropped'], rows, [1]),
    ]
  );
}

function profile(name: string, columns: readonly ColumnProfile[], width: number): Part {
  const rows = columns.map((column) => {
    const { field, range } = column;
    const bins = column.histogram();
    const bars = bins.map((count, at) => {
      const height = Math.ceil((20 * count) / Math.max(...bins));
      return height > 0 && html`<rect x="${6 * at}" y="${20 - height}" width="5" height="${height}" />`;
    });
    const [least, greatest] = [range.least, range.greatest].map((text) => value(text && shortened(text, 24)));
    const shape = html`<svg class="shape" width="120" height="20" aria-hidden="true">${bars}</svg>`;
    return [
      shortened(field.name),
      shortened(nameOfType(field.type)),
      withCommas(range.nulls),
      least,
      greatest,
      shape,
      column.isOfLengths && html`<span class="faint">lengths</span>`,
    ];
  });
  return [
    html`<h3>${shortened(name)}</h3>`,
    table(['Column', 'Type', 'Nulls', 'Least', 'Greatest', 'Shape', ''], rows, [2]),
    more(width - rows.length, 'column'),
  ];
}
