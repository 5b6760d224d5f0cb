// Cmdlets that change no file, whatever they are given. A block among their arguments is still followed.
import { each } from '../../shell/tables.js';
import { UNKNOWN } from '../../trace/text.js';
import type { Cmdlet, Cmdlets } from './cmdlet.js';

const givesUnknown: Cmdlet = { takesAnything: true, run: () => [UNKNOWN] };
const givesNothing: Cmdlet = { takesAnything: true, seldomFails: true, run: () => [] };

const withVerb = (verb: string, nouns: string[]): string[] => nouns.map((noun) => `${verb}-${noun}`);

export const harmless: Cmdlets = {
  ...each(
    [
      ...withVerb('Get', ['Acl', 'Alias', 'CimInstance', 'Clipboard', 'Command', 'ComputerInfo', 'Culture', 'Date']),
      ...withVerb('Get', ['ExecutionPolicy', 'FileHash', 'Help', 'Host', 'ItemProperty', 'ItemPropertyValue', 'Job']),
      ...withVerb('Get', ['Member', 'Module', 'NetAdapter', 'NetIPAddress', 'NetTCPConnection', 'Process', 'PSDrive']),
      ...withVerb('Get', [
        'Random',
        'ScheduledTask',
        'Service',
        'Unique',
        'Variable',
        'Volume',
        'WinEvent',
        'WmiObject',
      ]),
      ...withVerb('Format', ['Table', 'List', 'Wide', 'Hex']),
      ...withVerb('ConvertFrom', ['Json', 'Csv', 'StringData']),
      ...withVerb('ConvertTo', ['Json', 'Csv', 'Html', 'Xml', 'SecureString']),
      ...withVerb('Test', ['Path', 'Json']),
      ...withVerb('Import', ['Csv', 'Clixml']),
      ...withVerb('New', ['Guid', 'TimeSpan']),
      ...withVerb('Stop', ['Process', 'Job']),
      ...['Compare-Object', 'Group-Object', 'Measure-Object', 'Join-String', 'Out-String', 'Select-Xml', 'Add-Member'],
      ...['Remove-Job', 'Write-Error'],
    ],
    givesUnknown,
  ),
  ...each(
    ['Start-Sleep', 'Read-Host', 'Wait-Process', 'Wait-Job', 'Receive-Job', 'Test-Connection', 'Test-NetConnection'],
    { ...givesUnknown, isSlow: true },
  ),
  ...each(
    [
      ...withVerb('Write', ['Host', 'Warning', 'Verbose', 'Debug', 'Information', 'Progress']),
      ...withVerb('Set', ['StrictMode', 'ExecutionPolicy', 'Clipboard']),
      ...['Out-Null', 'Out-Host', 'Clear-Host'],
    ],
    givesNothing,
  ),
};
