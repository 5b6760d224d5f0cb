/** Blue against orange stays distinct with any colour vision, and every bar also has its sign in words. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --paper: #fff; --ink: #1c2128; --faint: #57606a; --rule: #d8dee4;
  --accent: #1f64c8; --rise: #c2500a; --muted: #848d97;
  --shade: #f4f6f8; --added: #dcebff; --removed: #ffe6d5;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --paper: #14181d; --ink: #e6edf3; --faint: #a3adb8; --rule: #333b45;
    --accent: #6cb0ff; --rise: #ff9a52; --muted: #6e7781;
    --shade: #1d232a; --added: #15304f; --removed: #472510;
  }
}
body { margin: 0; background: var(--paper); color: var(--ink); font: 16px/1.5 system-ui, sans-serif; }
main { max-width: 760px; margin: 0 auto; padding: 32px 20px; overflow-wrap: anywhere; }
h1 { margin: 0; color: var(--faint); font-size: 1rem; }
h2 { margin: 2em 0 0.6em; font-size: 1.2rem; break-after: avoid; }
h3 { margin: 1.6em 0 0.4em; font-size: 1rem; break-after: avoid; }
.lead { margin-top: 0.4em; font-size: 1.4rem; font-weight: 600; line-height: 1.35; }
main > p:last-child:not(.lead) { margin-top: 2.5em; color: var(--faint); font-size: 0.875rem; }
ul { padding-left: 1.2em; }
figure { margin: 1.5em 0; }
figcaption, summary { color: var(--faint); font-size: 0.875rem; }
figcaption strong { display: block; color: var(--ink); font-size: 1rem; }
summary { cursor: pointer; }
details { margin: 0.6em 0; }
summary { padding: 0.25em 0; }
blockquote { margin: 0.8em 0; padding-left: 0.9em; border-left: 3px solid var(--muted); white-space: pre-wrap; }
code { font: 0.875em/1.45 ui-monospace, Menlo, Consolas, monospace; }
p code, li code { padding: 0.1em 0.3em; border-radius: 4px; background: var(--shade); white-space: pre-wrap; }
pre { margin: 0.8em 0; padding: 0.6em 0.8em; border-radius: 6px; background: var(--shade); }
pre { font: inherit; line-height: 1.3; white-space: pre-wrap; tab-size: 4; }
.diff code > * { display: block; padding-left: 1ch; text-indent: -1ch; text-decoration: none; }
.diff ins { background: var(--added); }
.diff del { background: var(--removed); }
.diff b { color: var(--faint); font-weight: 400; }
dl { display: grid; grid-template-columns: fit-content(35%) minmax(0, 1fr); gap: 0.2em 1.2em; margin: 0.8em 0; }
dt { color: var(--faint); }
dd { margin: 0; white-space: pre-wrap; }
.chart svg { width: 100%; height: auto; max-width: none; font-size: 13px; }
.on-narrow { display: none; }
.table { margin: 1em 0 1.5em; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 0.875rem; font-variant-numeric: tabular-nums; }
th, td { padding: 0.3em 0.6em; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; }
th { color: var(--faint); font-weight: 600; overflow-wrap: normal; vertical-align: bottom; }
td { white-space: pre-wrap; }
td.words:not(.unbroken, :empty) { min-width: 6em; }
tr:has(.prompt) { background: var(--shade); box-shadow: inset 3px 0 var(--accent); }
.number { width: 4.5em; text-align: right; }
.unbroken { white-space: nowrap; }
.unsafe { color: var(--rise); font-weight: 600; }
.uncertain { font-weight: 600; }
@media (min-width: 641px) {
  .titled td:first-child, .titled td:last-child { width: 1%; white-space: nowrap; }
}
@media screen and (max-width: 640px) {
  main { padding: 20px 16px; }
  .lead { font-size: 1.2rem; }
  .on-wide { display: none; }
  .on-narrow { display: block; }
  dl { display: block; }
  dt { margin-top: 0.5em; font-size: 0.875rem; }
  th, td { padding: 0.3em; }
  .table:not(.wide) .spare { display: none; }
  .wide table, .wide tbody, .wide tr { display: block; }
  .wide thead { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
  .wide tbody tr { padding: 0.5em 0; border-top: 1px solid var(--rule); }
  .wide td { display: grid; grid-template-columns: 7.5em minmax(0, 1fr); gap: 0.6em; width: auto; }
  .wide td { padding: 0.1em 0; border: 0; text-align: left; white-space: pre-wrap; }
  .wide.brief td { grid-template-columns: 4em minmax(0, 1fr); }
  .wide td:empty { height: 0; padding: 0; overflow: hidden; }
  /* A screen reader already says the column's title, so the label has no spoken text. */
  .wide td::before { content: attr(data-label); content: attr(data-label) / ""; color: var(--faint); font-weight: 400; }
}
@media print {
  :root { color-scheme: light; }
  body { font-size: 11pt; }
  main { padding: 0; }
  figure, .table { break-inside: avoid; }
  .table { overflow: visible; }
  figure summary { display: none; }
  details::details-content { content-visibility: visible; }
  figure details .table { columns: 3; }
  figure details table { font-size: 7pt; }
  figure details th, figure details td { padding: 0 0.4em; }
}
`;
