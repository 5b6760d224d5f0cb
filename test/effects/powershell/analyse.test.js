import { expect, test } from 'vitest';
import { changesOf as changesInBash } from '../notation.js';
import { changes, changesOf, effectsOf, PROJECT } from './notation.js';

changes(
  'paths and aliases on Windows',
  String.raw`
  Set-Content .\docs\a.md hi => docs/a.md
  rm -r -fo build; del a.txt => -[build], -a.txt
  cp a.txt b.txt; mv b.txt docs\ => b.txt, docs/b.txt, -b.txt
  mkdir docs | Out-Null; copy a.txt docs => docs/a.txt
  ls src\*.bak | rm => -[src/*.bak]
  'x' | tee -a log.txt => +log.txt
  ri D:\other\a.txt, \top.txt, \\host\share\a.txt => -D:/other/a.txt, -C:/top.txt, -//host/share/a.txt
  ri ~\a.txt; ri "$env:USERPROFILE\b.txt" => -C:/Users/ada/a.txt, -C:/Users/ada/b.txt
  1 > $env:TEMP\a.txt => C:/Users/ada/AppData/Local/Temp/a.txt
  Remove-Item Env:DEBUG; Remove-Item HKCU:\Software\Shop -Recurse =>
  Remove-Item -LiteralPath 'app\[id]\page.tsx' => -app/[id]/page.tsx
  Remove-Item 'app\[id]\page.tsx' => -[app/[id]/page.tsx]
  Remove-Item –Force a.txt => -a.txt
  npm test 2>$null >NUL =>
  curl https://example.com -OutFile a.zip; iwr https://example.com => a.zip
  Expand-Archive a.zip vendor; Compress-Archive src out => [vendor], out.zip
  (Get-Item a.txt).IsReadOnly = $true => %a.txt
  $f = New-TemporaryFile; 1 > $f; Remove-Item $f =>`,
);

changes(
  'the same programs as in Bash',
  String.raw`
  git status --short; GIT.EXE log -3 | Select-Object -First 2; where.exe node =>
  git checkout -- src\a.ts => src/a.ts
  git rm src\a.ts => -src/a.ts
  npx prettier --write src\a.ts => src/a.ts
  .\node_modules\.bin\prettier.cmd --write a.ts => a.ts
  sed -i 's/a\.b/c/' a.txt => a.txt
  python -c "open('a.txt', 'w').write('x')" => a.txt
  @'⏎open('a.txt', 'w')⏎'@ | python - => a.txt
  Set-Content fix.py 'open("a.txt", "w")'; python fix.py => fix.py, a.txt
  bash -c 'rm a.txt' => -a.txt
  wsl rm /mnt/c/Users/ada/shop/a.txt => -a.txt
  .\.venv\Scripts\Activate.ps1; $env:CI = 1; pytest =>
  Start-Process git -ArgumentList 'rm a.txt' -Wait -WorkingDirectory src -RedirectStandardOutput o.txt => o.txt, -src/a.txt
  powershell -NoProfile -Command "Remove-Item a.txt" => -a.txt`,
);

changes(
  'what the text leaves open',
  String.raw`
  Remove-Item $unknown => -?
  if (Get-Content Env:CI) { ri a.txt } => -a.txt
  Get-Content list.txt | ForEach-Object { Remove-Item "logs\$_" } => -logs/?
  gci logs -Recurse | ? { $_.Length -gt 1mb } | ri => -logs/?
  Remove-Item logs\* -Exclude keep.txt => -logs/?
  if (Test-Path a) { $f = 'a.txt' } else { $f = 'b.txt' }; ri $f => -?
  $f = 'a.txt'; while (Test-Path $f) { ri $f; $f = 'b.txt' } => -a.txt, (-?)
  1 > a.txt; if (Test-Path b) { ri a.txt } => a.txt, (-a.txt)
  try { 1 > a.txt } catch { 2 > b.txt } finally { 3 > c.txt } => a.txt, (b.txt), c.txt
  $a = @('a.txt'); $b = $a; $b[0] = 'b.txt'; ri $a => -?
  $f = 'a.txt'; Get-Date -OutVariable f; ri $f => -?
  $LASTEXITCODE = 0; git fetch; if ($LASTEXITCODE -ne 0) { ri a.txt } => -a.txt
  Get-Process | Sort-Object { ri a.txt } | Format-Table @{ e = { ri b.txt } } => -a.txt, -b.txt
  if (Test-Path a) { function f { ri a.txt } } else { function f { ri b.txt } }; f => opaque`,
);

changes(
  'what is not understood',
  String.raw`
  Update-Catalog status => opaque
  Get-Mystery => opaque
  Import-Module .\tools.psm1 => opaque
  Set-Alias look Remove-Item => opaque
  Remove-Item a.txt -Stream x => opaque
  Remove-Item a.txt b.txt => opaque
  Remove-Item @options => opaque
  & $tool a.txt => opaque
  iex $code => opaque
  .\deploy.ps1 => opaque
  .\deploy.bat => opaque
  cmd /c build.bat => opaque
  $thing.Erase() => opaque
  $things | ForEach-Object Delete => opaque
  [IO.Compression.ZipFile]::ExtractToDirectory('a.zip', '.') => opaque
  New-Object -ComObject Excel.Application => opaque
  $PSDefaultParameterValues['*:Path'] = 'a.txt' => opaque
  class A { } => opaque
  trap { continue }; throw 'x'; ri a.txt => opaque
  sort.exe a.txt /o b.txt => opaque
  Get-Content 'a.txt => opaque`,
);

changes(
  'a command that failed',
  `
  Remove-Item a.txt => (-a.txt)
  Remove-Item a.txt; npm test => -a.txt
  npm test && Remove-Item a.txt => (-a.txt)
  $ErrorActionPreference = 'Stop'; Get-Item b; Remove-Item a.txt; npm test => (-a.txt)
  Get-Item b -ErrorAction Stop; Remove-Item a.txt; npm test => (-a.txt)`,
  { ending: 'failed' },
);

changes('a command that was stopped', '1 > a.txt; Start-Sleep 99; 2 > b.txt => a.txt, (b.txt)', {
  ending: 'unfinished',
});

test('a script is followed with the text that the session wrote, or else with that on disk', () => {
  const [path, text] = [`${PROJECT}/tools/tidy.ps1`, 'param($Name) Remove-Item "$PSScriptRoot\\$Name"; exit 0'];
  const command = '.\\tools\\tidy.ps1 -Name a.txt; 1 > b.txt';
  expect(changesOf(command, { earlier: new Map([[path, text]]) })).toBe('-tools/a.txt, b.txt');
  const readDisk = (asked) => (asked === path ? { text, isUnchanged: true } : null);
  expect(changesOf(command, { readDisk })).toBe('(-tools/a.txt), b.txt');
});

test('a job goes on after the command', () => {
  const { changes, leavesRunning } = effectsOf('Start-Job { ri a.txt }');
  expect([changes, leavesRunning]).toMatchObject([[{ path: `${PROJECT}/a.txt`, isDetached: true }], true]);
});

test("no content is claimed, since a file's bytes depend on the version of PowerShell", () => {
  const { changes, printed } = effectsOf("'a' > a.txt; Copy-Item a.txt b.txt; Get-Content c.txt");
  expect([changes.map(({ text }) => text), printed]).toEqual([[undefined, undefined], [{ unknown: true }]]);
});

test.each([
  ['Get-Content a.txt', ['all']],
  ['gc a.txt -TotalCount 20', ['1 to 20']],
  ['cat a.txt -Tail 5', ['-5 to -1']],
  ['gc a.txt | Select-Object -Skip 10 -First 5', ['11 to 15']],
  ['gc a.txt -Head 30 | select -Last 10', ['21 to 30']],
  ['gc a.txt | select -Index (4..6)', ['5 to 7']],
  ['(gc a.txt)[9..19]', ['10 to 20']],
  ['$lines = gc a.txt; $lines[0..4]; $lines[-3..-1]', ['1 to 5', '-3 to -1']],
  ['[IO.File]::ReadAllLines("a.txt")[2]', ['3 to 3']],
  ['gc a.txt -TotalCount $n', ['null to null']],
  ['gc a.txt | head -3', ['1 to 3']],
  ['gc a.txt -Raw | select -First 1', ['all']],
  ['git log | select -First 5', []],
  ['gc a.txt -Tail 5 > b.txt', []],
  ["$lines = gc a.txt; $lines[0..4] + 'x' + $lines[6..9] | Set-Content a.txt", []],
  ["(gc a.txt -Raw) -replace 'a', 'b' | Set-Content a.txt", []],
])('%j reads %j', (command, expected) => {
  const { reads } = effectsOf(command);
  expect(reads.map(({ partial, from, to }) => (partial ? `${from} to ${to}` : 'all'))).toEqual(expected);
});

test.each([
  ["pwsh -NoProfile -c 'Remove-Item a.txt'", '-a.txt'],
  ['powershell.exe -ExecutionPolicy Bypass -Command "del src\\\\a.txt; rm b.txt"', '-src/a.txt, -b.txt'],
  ['powershell Get-ChildItem', ''],
  ["pwsh -wd src -Command '1 > a.txt'", 'src/a.txt'],
  [`pwsh -enc ${Buffer.from('ri a.txt', 'utf16le').toString('base64')}`, '-a.txt'],
  ["pwsh -Command - <<'END'\nri a.txt\nEND", '-a.txt'],
  ["echo 'param($f) ri $f' > /tmp/x.ps1; pwsh -File /tmp/x.ps1 -f a.txt", '/tmp/x.ps1, -a.txt'],
  ['pwsh deploy.ps1', 'opaque'],
  ['pwsh -c "$code"', 'opaque'],
  ['pwsh -Unheard -c Get-Date', 'opaque'],
])('in Bash, %j changes %j', (command, expected) => expect(changesInBash(command)).toBe(expected));
