// The hooks and rules that apply to a session, from the settings files as they were when they were first looked up.
import { type Hook, settingsFile } from '../sources/project/hooks.js';
import type { Project } from '../sources/project/lookups.js';
import type { SessionFacts } from './facts.js';
import { matchesTool } from './hook-matcher.js';

export interface EditRule {
  /** Such as `Edit(.env)`. */
  text: string;
  /** The folder that a pattern with one leading slash starts from. */
  root: string;
}

const CONFIG_FOLDER = /^(.+)\/projects\/[^/]+\//;

export class SessionSettings {
  readonly editRules: EditRule[];
  private readonly hooks: Hook[];
  private readonly found = new Map<string, Hook[]>();

  constructor(facts: SessionFacts, project: string, disk: Project) {
    const configFolder = CONFIG_FOLDER.exec(facts.transcript?.replaceAll('\\', '/') ?? '')?.[1] ?? null;
    const files = [
      { path: `${project}/.claude/settings.local.json`, root: project },
      { path: `${project}/.claude/settings.json`, root: project },
      ...(configFolder === null ? [] : [{ path: `${configFolder}/settings.json`, root: configFolder }]),
    ].flatMap(({ path, root }) => {
      const settings = disk.ask(settingsFile, path);
      return settings ? { ...settings, root } : [];
    });
    this.hooks = files.some((file) => file.disablesHooks) ? [] : files.flatMap((file) => file.hooks);
    this.editRules = files.flatMap(({ editRules, root }) => editRules.map((text) => ({ text, root })));
  }

  get hasHooks(): boolean {
    return this.hooks.length > 0;
  }

  /** `tool` is left out for an event that is not about one. */
  hooksFor(event: string, tool?: string): Hook[] {
    const key = `${event} ${tool}`;
    let hooks = this.found.get(key);
    if (!hooks) {
      hooks = this.hooks.filter(
        (hook) => hook.event === event && (tool === undefined || matchesTool(hook.matcher, tool)),
      );
      this.found.set(key, hooks);
    }
    return hooks;
  }
}
