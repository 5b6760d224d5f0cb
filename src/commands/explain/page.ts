import { ruleNamed } from '../../analysis/rules/index.js';
import { irreversible } from '../../analysis/rules/irreversible.js';
import { describeRange } from '../../analysis/rules/partial-read.js';
import type { Rule } from '../../analysis/rules/rule.js';
import { pathIn } from '../../output/names.js';
import { code, heading, lead, list, type Page, table, text } from '../../output/page.js';
import { plural } from '../../output/words.js';
import type { CommandExplanation } from './data.js';

export type RuleText = Pick<Rule, 'name' | 'means' | 'matters' | 'remedy' | 'variants' | 'example'>;

export const rulesPage = (rules: RuleText[]): Page =>
  rules.flatMap((rule) => [
    heading(rule.name),
    text(rule.means),
    list([`Why it matters: ${rule.matters}`, `What to do: ${rule.remedy}`]),
    text('A command that is tagged:'),
    code(rule.example.wrong),
    text('The same work, not tagged:'),
    code(rule.example.right),
    table(Object.entries(rule.variants), [
      ['Variant', 'fixed', ([variant]) => variant],
      ['Meaning', 'text', ([, meaning]) => meaning],
    ]),
  ]);

function headline({ rows, assumptions, from_disk: isFromDisk }: CommandExplanation): string {
  const firm = rows.filter((row) => row.evidence !== 'possible').length;
  if (firm > 0)
    return `This command changes ${plural(firm, 'path')}${firm < rows.length ? ', and may change more' : ''}.`;
  if (isFromDisk) return 'This command may change these files, going by the tasks and scripts in the project.';
  if (rows.length > 0) return 'This command may change files; its text does not show whether it does.';
  return assumptions.length > 0
    ? 'This command changes no file, if the assumptions below hold.'
    : 'This command changes no file.';
}

export function explanationPage(explanation: CommandExplanation): Page {
  const { cwd, rows, reads, findings, assumptions, git_actions: gitActions } = explanation;
  const isForGood = findings.some(({ rule }) => rule === irreversible.name);
  const describeRead = ({ path, partial, from_line: from, to_line: to }: (typeof reads)[number]) =>
    `${pathIn(cwd, path)}: ${partial ? (describeRange({ from, to }) ?? 'a part') : 'all of it'}`;
  const describeFinding = ({ rule, variant, path, detail }: (typeof findings)[number]) => {
    const about = path ? pathIn(cwd, path) : (detail ?? 'an unknown file');
    return `${rule}: ${about}: ${ruleNamed(rule).variants[variant]}`;
  };
  return [
    lead(
      isForGood
        ? `This command does something that cannot be undone. ${headline(explanation).replace('This command', 'It')}`
        : headline(explanation),
    ),
    table(rows, [
      ['Path', 'text', (row) => pathIn(cwd, row.path)],
      ['Action', 'fixed', (row) => row.action],
      ['Kind', 'fixed', (row) => row.kind],
      ['Method', 'line', (row) => row.method],
      ['Scope', 'fixed', (row) => row.scope],
      ['Evidence', 'fixed', (row) => row.evidence],
    ]),
    (reads.length > 0 || explanation.reads_stdin) && heading('Reads'),
    list([...reads.map(describeRead), ...(explanation.reads_stdin ? ['the stdin that it inherits'] : [])]),
    gitActions.length > 0 && heading('Git'),
    list(gitActions.map(({ action, command }) => `${action}: ${command}`)),
    assumptions.length > 0 && heading('Assumptions'),
    list(assumptions),
    findings.length > 0 && heading('Findings'),
    list(findings.map(describeFinding)),
    text(`Nothing was run. It is taken to succeed in ${cwd}, where no file has a checkpoint.`),
  ];
}
