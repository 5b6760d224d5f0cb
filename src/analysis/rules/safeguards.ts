// What is set up for the edit tools, and so would have applied had one of them made a shell call's edit.
import { posix } from 'node:path';
import { isWithin, resolvePath } from '../../model/paths.js';
import { matcherOf } from '../../model/pattern.js';
import type { SessionCall } from '../../session/calls/calls.js';
import { refuserOf } from '../../session/endings.js';
import type { Session } from '../../session/session.js';
import { startedHooks } from '../../session/started-hooks.js';
import { EDIT_TOOLS } from '../../sources/claude/tools.js';
import { globOfRule } from '../../sources/project/hooks.js';
import { folderInstructions, pathRules } from '../../sources/project/instructions.js';
import type { Safeguard } from './rule.js';

const TOOL_EVENTS = ['PreToolUse', 'PostToolUse'];
const EDIT_HOOK = /^P(?:re|ost)ToolUse:(?:Edit|Write|MultiEdit)$/;
const SHELL_HOOK = /:(?:Bash|PowerShell)$/;

export class Safeguards {
  /** When each file of instructions was first loaded, and the globs of those that are rules. */
  private readonly loaded = new Map<string, { ts: string; globs: string[] }>();
  /** A hook that the transcript shows to run for edits, and never for the shell. */
  private readonly recordedHook: string | undefined;
  private readonly refusals = new Map<string, Safeguard>();
  /** The files that Read or an edit tool opened. That loads their instructions, though older versions do not record it. */
  private readonly opened = new Set<string>();

  constructor(private readonly session: Session) {
    const { events } = session.facts;
    for (const { kind, name, detail, ts } of events) {
      const path = kind === 'instructions-loaded' && name !== null ? resolvePath(session.row.project, name) : null;
      if (path !== null && !this.loaded.has(path)) this.loaded.set(path, { ts, globs: detail?.split('\n') ?? [] });
    }
    const hooks = [
      ...events.filter((event) => event.kind === 'hook' && event.detail !== null),
      ...startedHooks(session.facts).map(({ name, command }) => ({ name, detail: command })),
    ];
    const forShell = new Set(hooks.filter((hook) => SHELL_HOOK.test(hook.name ?? '')).map((hook) => hook.detail));
    this.recordedHook =
      hooks.find((hook) => EDIT_HOOK.test(hook.name ?? '') && !forShell.has(hook.detail))?.detail ?? undefined;
  }

  /** Takes note of a call of Read or of an edit tool. Calls come in order. */
  note({ call, cwd, effects }: SessionCall): void {
    if (call.path === null) return;
    const path = resolvePath(cwd, call.path);
    if (effects.outcome === 'ok') {
      this.opened.add(path);
      if (EDIT_TOOLS.has(call.tool)) this.refusals.delete(path);
    }
    if (!EDIT_TOOLS.has(call.tool) || effects.outcome !== 'not-run') return;
    const refuser = refuserOf(this.session.family.resultOf(call.callId));
    if (refuser === 'claude-code' || refuser === 'unknown') return;
    const kind = refuser === 'hook' ? 'hook' : 'permission';
    this.refusals.set(path, { kind, path, evidence: 'observed', detail: `${call.tool} was refused for this file` });
  }

  /** At most one of each kind, for a shell call that edited these files. */
  passedBy(paths: string[], { call, at }: SessionCall): Safeguard[] {
    const safeguards = paths.flatMap((path) => [
      this.refusals.get(path),
      this.hookFor(path, call.tool),
      this.permissionFor(path),
      this.instructionsFor(path, at),
    ]);
    const byKind = new Map<string, Safeguard>();
    for (const safeguard of safeguards)
      if (safeguard && !byKind.has(safeguard.kind)) byKind.set(safeguard.kind, safeguard);
    return [...byKind.values()];
  }

  private hookFor(path: string, shellTool: string): Safeguard | undefined {
    if (this.recordedHook) return { kind: 'hook', path, evidence: 'inferred', detail: this.recordedHook };
    const { settings } = this.session;
    for (const event of TOOL_EVENTS) {
      const forShell = new Set(settings.hooksFor(event, shellTool).map((hook) => hook.command));
      const forEdits = [...settings.hooksFor(event, 'Edit'), ...settings.hooksFor(event, 'Write')];
      const skipped = forEdits.find((hook) => !forShell.has(hook.command));
      // The settings are today's, and may have been others then.
      if (skipped) return { kind: 'hook', path, evidence: 'possible', detail: skipped.command ?? `a ${event} hook` };
    }
    return undefined;
  }

  private permissionFor(path: string): Safeguard | undefined {
    const { project } = this.session.row;
    const rule = this.session.settings.editRules.find(({ text, root }) =>
      matcherOf(globOfRule(text, root, project))(path),
    );
    return rule && { kind: 'permission', path, evidence: 'possible', detail: rule.text };
  }

  private instructionsFor(path: string, at: string): Safeguard | undefined {
    for (const { file, appliesTo } of this.instructionsAbout(path)) {
      const loadedAt = this.loaded.get(file)?.ts;
      if (file === path || (loadedAt !== undefined && loadedAt <= at) || [...this.opened].some(appliesTo)) continue;
      return { kind: 'instructions', path, evidence: loadedAt ? 'inferred' : 'possible', detail: file };
    }
    return undefined;
  }

  /** From the disk, and from what the session loaded at any time. */
  private *instructionsAbout(path: string): Generator<{ file: string; appliesTo: (path: string) => boolean }> {
    const {
      disk,
      row: { project },
    } = this.session;
    let folder = posix.dirname(path);
    while (folder.length > project.length && isWithin(project, folder)) {
      const recorded = this.loaded.has(`${folder}/CLAUDE.md`) ? [`${folder}/CLAUDE.md`] : [];
      const appliesTo = isWithin.bind(null, folder);
      for (const file of [...recorded, ...(disk.ask(folderInstructions, folder) ?? [])]) yield { file, appliesTo };
      folder = posix.dirname(folder);
    }
    const recordedRules = [...this.loaded].map(([file, { globs }]) => ({ path: file, globs }));
    for (const rule of [...recordedRules, ...(disk.ask(pathRules, project) ?? [])]) {
      const matchers = rule.globs.map((glob) =>
        matcherOf(posix.join(project, glob.includes('/') ? glob : `**/${glob}`)),
      );
      const appliesTo = (file: string) => matchers.some((matches) => matches(file));
      if (appliesTo(path)) yield { file: rule.path, appliesTo };
    }
  }
}
