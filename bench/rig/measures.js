/** The rows of the accuracy table. README.md says what each one counts. */
export const MEASURES = {
  found: 'Rewinds found',
  noneInvented: 'Stories with no invented rewind',
  noFalseSafe: 'Unsafe rewinds not called safe',
  verdict: 'Right verdicts',
  named: 'Files left behind that were named',
  recovered: 'Files recovered exactly',
  whole: 'Rewinds made whole by recover',
  harmless: 'Recoveries that did no harm',
  exact: '"exact" was right',
  likely: '"likely" was right',
  asked: 'Asked when something was left',
  quiet: 'Quiet when nothing was left',
  oneKey: 'Whole after one key',
};
