import { printable, withoutPasswords } from '@rowmill/core/advanced';

/** Markup that is trusted. Every other value that goes into a page is escaped as text. */
export class Html {
  constructor(readonly markup: string) {}
}

export type Part = Html | string | number | false | undefined | readonly Part[];

export function html(literals: TemplateStringsArray, ...parts: Part[]): Html {
  return new Html(
    literals.map((literal, at) => literal.replace(/\n\s*/g, '\n') + markupOf(parts[at])).join(''),
  );
}

function markupOf(part: Part): string {
  if (part instanceof Html) return part.markup;
  if (part === false || part === undefined) return '';
  if (typeof part === 'object') return part.map(markupOf).join('');
  return printable(withoutPasswords(String(part))).replace(
    /[&<>"']/g,
    (character) => `&#${character.charCodeAt(0)};`,
  );
}
