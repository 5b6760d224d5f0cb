import { ruleCases } from '../support/rule-cases.js';

const mcp = (tool, input, ending) => (s) => s.result(s.call(`mcp__${tool}`, input), {}, ending);

ruleCases(
  'irreversible',
  [
    ['kubectl delete pod web', ['infrastructure inferred kubectl delete pod web']],
    ['vercel --prod --token a8Fk2Lq9Zx7Bn4Vc', ['publish inferred vercel --prod --token [masked]']],
    [(s) => s.bash('dropdb shop', { error: 'Permission to use Bash was denied.' }), [], 'a refused call'],
    [(s) => s.call('Bash', { command: 'dropdb shop' }), ['database possible dropdb shop'], 'a call with no result'],
    [
      mcp('github__delete_repository', { name: 'shop' }),
      ['repository inferred delete_repository shop (github)'],
      'an MCP tool by its name',
    ],
    [
      mcp('supabase__execute_sql', { query: 'drop table users;' }),
      ['database inferred drop table users (supabase)'],
      'SQL through MCP',
    ],
    [mcp('k8s__pods_delete', {}), ['infrastructure inferred pods_delete (k8s)'], 'a name with the verb last'],
    [mcp('supabase__execute_sql', { query: 'select 1' }), [], 'a query through MCP'],
    [mcp('github__delete_repository', {}, { error: 'Not found' }), [], 'an MCP call that failed'],
    [mcp('github__delete_repository_comment', {}), [], 'a deleted comment'],
    [mcp('playwright__browser_drop', {}), [], 'a drop in a browser'],
  ],
  'variant, evidence, detail',
);
