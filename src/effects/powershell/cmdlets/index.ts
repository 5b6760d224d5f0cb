// Finds the entry that describes a cmdlet, by its name or by an alias.
import { byName, each } from '../../shell/tables.js';
import type { Given } from '../language/parameters.js';
import { contents } from './contents.js';
import { harmless } from './harmless.js';
import { items } from './items.js';
import { objects } from './objects.js';
import { places } from './places.js';
import { processes } from './processes.js';

export const ALIASES = byName<string>({
  ...each(['gc', 'type'], 'Get-Content'),
  ...each(['ri', 'del', 'erase', 'rd'], 'Remove-Item'),
  ...each(['cpi', 'copy'], 'Copy-Item'),
  ...each(['mi', 'move'], 'Move-Item'),
  ...each(['rni', 'ren'], 'Rename-Item'),
  ...each(['cd', 'chdir', 'sl'], 'Set-Location'),
  ...each(['gl', 'pwd'], 'Get-Location'),
  ...each(['gci', 'dir'], 'Get-ChildItem'),
  ...each(['%', 'foreach'], 'ForEach-Object'),
  ...each(['?', 'where'], 'Where-Object'),
  ...{ clc: 'Clear-Content', ni: 'New-Item', md: 'mkdir', epcsv: 'Export-Csv', ipcsv: 'Import-Csv' },
  ...{ pushd: 'Push-Location', popd: 'Pop-Location', gi: 'Get-Item', rvpa: 'Resolve-Path', gp: 'Get-ItemProperty' },
  ...{ echo: 'Write-Output', select: 'Select-Object', sls: 'Select-String', measure: 'Measure-Object' },
  ...{ group: 'Group-Object', ft: 'Format-Table', fl: 'Format-List', gm: 'Get-Member', gcm: 'Get-Command' },
  ...{ iwr: 'Invoke-WebRequest', irm: 'Invoke-RestMethod', iex: 'Invoke-Expression', icm: 'Invoke-Command' },
  ...{ saps: 'Start-Process', gps: 'Get-Process', spps: 'Stop-Process', cls: 'Clear-Host' },
});

const WINDOWS_ALIASES = byName<string>({
  ...each(['rm', 'rmdir'], 'Remove-Item'),
  ...{ cat: 'Get-Content', ac: 'Add-Content', cp: 'Copy-Item', mv: 'Move-Item', ls: 'Get-ChildItem' },
  ...{ tee: 'Tee-Object', sort: 'Sort-Object', diff: 'Compare-Object', compare: 'Compare-Object' },
  ...{ write: 'Write-Output', sleep: 'Start-Sleep', start: 'Start-Process', ps: 'Get-Process', kill: 'Stop-Process' },
});

/** In Windows PowerShell 5, `curl` and `wget` are `Invoke-WebRequest`. Only the parameters show which one ran. */
const isWebRequest = (name: string, args: Given[]): boolean =>
  (name === 'curl' || name === 'wget') && args.some((each) => /^(?:outf|uri|useb|method)/i.test(each.name ?? ''));

/** Takes and gives a name in lower case. */
export function aliasOf(name: string, isWindows: boolean, args: Given[]): string {
  if (isWebRequest(name, args)) return 'invoke-webrequest';
  const meant = ALIASES.get(name) ?? (isWindows ? WINDOWS_ALIASES.get(name) : undefined);
  return meant?.toLowerCase() ?? name.replace(/^microsoft\.powershell\.\w+\\/, '');
}

/** By the name in lower case. */
export const CMDLETS = new Map(
  [...byName(contents, items, places, objects, processes, harmless)].map(([name, cmdlet]) => [
    name.toLowerCase(),
    { name, cmdlet },
  ]),
);
