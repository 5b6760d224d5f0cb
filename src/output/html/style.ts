/** Blue against orange stays distinct with any colour vision, and every bar also has its sign in words. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --paper: #fff; --ink: #1c2128; --faint: #57606a; --rule: #d8dee4;
  --accent: #1f64c8; --rise: #c2500a; --muted: #848d97;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --paper: #14181d; --ink: #e6edf3; --faint: #a3adb8; --rule: #333b45;
    --accent: #6cb0ff; --rise: #ff9a52; --muted: #6e7781;
  }
}
body { margin: 0; background: var(--paper); color: var(--ink); font: 16px/1.5 system-ui, sans-serif; }
main { max-width: 760px; margin: 0 auto; padding: 32px 20px; overflow-wrap: anywhere; }
h1 { margin: 0; color: var(--faint); font-size: 1rem; }
h2 { margin: 2em 0 0.6em; font-size: 1.2rem; break-after: avoid; }
.lead { margin-top: 0.4em; font-size: 1.4rem; font-weight: 600; line-height: 1.35; }
main > p:last-child:not(.lead) { margin-top: 2.5em; color: var(--faint); font-size: 0.875rem; }
ul { padding-left: 1.2em; }
figure { margin: 1.5em 0; }
figcaption, summary { color: var(--faint); font-size: 0.875rem; }
figcaption strong { display: block; color: var(--ink); font-size: 1rem; }
summary { cursor: pointer; }
.chart, .table { overflow-x: auto; }
.chart svg { width: 100%; min-width: 520px; max-width: none; font-size: 13px; }
.table { margin: 1em 0 1.5em; }
table { width: 100%; border-collapse: collapse; font-size: 0.875rem; font-variant-numeric: tabular-nums; }
th, td { padding: 0.3em 0.6em; border-bottom: 1px solid var(--rule); text-align: left; }
th { color: var(--faint); font-weight: 600; }
.number { width: 4.5em; text-align: right; }
.number, .fixed { white-space: nowrap; }
.path, .line { min-width: 8em; }
@media print {
  :root { color-scheme: light; }
  body { font-size: 11pt; }
  main { padding: 0; }
  figure, .table { break-inside: avoid; }
  .chart, .table { overflow: visible; }
  summary { display: none; }
  details::details-content { content-visibility: visible; }
  details .table { columns: 3; }
  details table { font-size: 7pt; }
  details th, details td { padding: 0 0.4em; }
}
`;
