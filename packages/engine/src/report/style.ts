import { Html } from './html.js';

export const STYLE = new Html(`<style>
:root { color-scheme: light dark; --line: #8884; --faint: #777; --good: #2e8b57; --filtered: #8a94a0; --bad: #cf3f3f; --warning: #b57700; }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 66rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h1 { font-size: 1.5rem; margin-bottom: 0; }
h2 { font-size: 1.15rem; margin: 2rem 0 .5rem; }
h3 { font-size: 1rem; margin: 1.25rem 0 .25rem; }
p { margin: .25rem 0; }
.faint, th { color: var(--faint); font-weight: normal; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; font-size: .9rem; overflow-wrap: normal; }
th, td { text-align: left; padding: .3rem .6rem; border-bottom: 1px solid var(--line); }
.number { text-align: right; font-variant-numeric: tabular-nums; }
.value { font-family: ui-monospace, monospace; font-size: .85rem; white-space: pre; unicode-bidi: isolate; }
.place { white-space: nowrap; }
mark .value { white-space: pre-wrap; overflow-wrap: anywhere; }
td:has(mark) { min-width: 7rem; }
mark { background: #cf3f3f2e; color: inherit; outline: 1px solid var(--bad); padding: 0 .2rem; border-radius: 2px; }
.error, .critical, .rejected { color: var(--bad); }
.warning { color: var(--warning); }
.good { color: var(--good); }
.filtered { color: var(--filtered); }
svg { display: block; fill: currentColor; }
.shape { color: #4a7fc1; }
@media (max-width: 36rem) {
  body { margin: 1rem auto; padding: 0 .75rem; }
  th, td { padding: .3rem .4rem; }
  .wide { display: none; }
  h3 .faint { display: block; font-size: .85rem; }
}
</style>`);
