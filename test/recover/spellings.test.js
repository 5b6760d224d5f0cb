// Folders in which two spellings are one file, as on macOS and Windows. CASE_BLIND_FOLDER names one on Linux.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { tempDir } from '../support/cli.js';
import { Project } from './project.js';

const parent = mkdtempSync(join(process.env.CASE_BLIND_FOLDER ?? tempDir(), 'case-'));
afterAll(() => rmSync(parent, { recursive: true }));
const FILES = { 'button.js': 'one\n', 'README.md': 'read me\n', 'ui/caf\u00e9.js': 'two\n' };

describe.runIf(existsSync(parent.replace('case-', 'CASE-')))('where case is ignored', () => {
  test.each([
    'mv button.js Button.js',
    'git mv button.js Button.js',
    'mv ui UI',
    "cat > readme.md <<'EOF'\nnew\nEOF",
    'echo more >> UI/cafe\u0301.js',
  ])('`%s` is taken back, and no patch removes the file', (command) => {
    const project = new Project(FILES, { top: mkdtempSync(join(parent, 'p')) });
    const call = project.bash(command);
    expect(project.report('--call', call).patch).not.toContain('+++ /dev/null');
    project.recover(['--call', call, '--apply', '--yes']);
    expect(project.tree()).toEqual(FILES);
  });
});
