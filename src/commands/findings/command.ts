import { Option } from 'commander';
import { RULES, ruleNamed } from '../../analysis/rules/index.js';
import { type CommandSpec, checkOption, limitOption, REPORT_OPTIONS } from '../../invocation/command.js';

export const findings: CommandSpec = {
  usage: 'findings',
  summary: 'List the calls that a rule has tagged, such as edits made through Bash',
  group: 'incident',
  options: [
    new Option('--rule <rule>', 'show only the findings of this rule').choices(RULES.map((rule) => rule.name)),
    checkOption('if a change has no checkpoint or a call hung'),
    limitOption('findings'),
    ...REPORT_OPTIONS,
  ],
  examples: ['findings --demo', 'findings --rule no-checkpoint --session last', 'findings --format csv'],
  async run(context) {
    const [{ findingsReport }, { findingsPage }] = await Promise.all([import('./data.js'), import('./page.js')]);
    const { archive } = await context.open();
    const report = findingsReport(archive, (context.options.rule as string | undefined) ?? null, context.limit(30));
    await context.print(report, { page: findingsPage });
    context.check(report.totals.by_variant.some(({ rule, variant }) => ruleNamed(rule).failsCheck(variant)));
  },
};
