// Commands that are really run, in a folder that holds `FILES`. `⏎` is a line break, and `´` a backtick.
const lines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.trim().replaceAll('⏎', '\n').replaceAll('´', '`').replaceAll('$·', '$'));

export const FILES = ['a.txt', 'b.md', 'two words.txt', '[id].tsx', 'src/a.txt', 'src/c.log', 'src/deep/d.log'];

/** The analysis must name exactly the files that change. */
export const EXACT = lines(String.raw`
  Set-Content a.txt new
  Set-Content -Value new -Path a.txt, b.md
  set-content -val new 'two words.txt' -enc utf8 -non
  Set-Content -Path:a.txt -Value:new
  Set-Content -LiteralPath '[id].tsx' new
  Remove-Item '´[id´].tsx'
  Set-Content src\a.txt new
  Set-Content two´ words.txt ´⏎  new
  Add-Content a.txt more; clc b.md
  'new' | Out-File n.txt; 'new' | Out-File -Append -Path a.txt
  'new' | Tee-Object n.txt | Out-Null; 'new' | Tee-Object -Variable v
  Get-Date | Export-Csv n.csv -NoTypeInformation
  (Get-Content a.txt -Raw) -replace 'old', 'new' | Set-Content a.txt
  $j = '{"a":1}' | ConvertFrom-Json; $j.a = 2; $j | ConvertTo-Json | Set-Content n.json
  echo a >n.txt
  echo a>n.txt
  echo "a">n.txt
  $x = 1; echo $x>n.txt
  echo (1)>n.txt
  echo 1 2>n.txt
  echo 2>n.txt
  echo a 2>&1 >> a.txt
  echo a *> n.txt; echo a > $null
  echo '> a.txt' "> b.md" # > n.txt
  <# ri a.txt #> echo a#b > n.txt
  @'⏎ri a.txt⏎ '@ $(ri b.md)⏎'@ > n.txt
  @"⏎"quoted" $(ri b.md)⏎"@ | Set-Content n.txt
  "´$(ri a.txt) $(ri b.md)"
  Set-Content “a.txt” ‘new’
  Remove-Item a.txt, b.md -Force -ea 0
  Remove-Item a.txt -WhatIf; Remove-Item b.md -WhatIf:$false -Confirm:$false
  'a.txt', 'b.md' | Remove-Item
  Get-Item a.txt | del
  Copy-Item a.txt n.txt; cpi -Dest src/ -Path b.md
  Copy-Item src/c.log
  Copy-Item -LiteralPath a.txt n.txt
  Move-Item a.txt n.txt
  $null = New-Item -ItemType Directory out; Move-Item a.txt, b.md out
  Rename-Item src/c.log e.log
  'a.txt', 'b.md' | Rename-Item -NewName { "old-$_" }
  New-Item n.txt; ni -Path src -Name m.txt -Value x; ni a.txt -Force; ni out -Type dir
  Compress-Archive a.txt n
  $f = 'a'; ri "$f.txt"
  $f = 'src'; ri $f/a.txt; ri $·{f}\c.log
  $F = 'a' + '.txt'; ri $f
  $f = '{0}/{1}.log' -f 'src', 'c'; ri $f
  $f = ('src', 'c.log') -join '/'; ri $f
  $fs = @('a.txt'); $fs += 'b.md'; ri $fs[-1]
  $a, $b = 'a.txt', 'b.md'; ri $b
  $o = @{ Path = 'a.txt'; Value = 'new' }; Set-Content @o
  $o = @{ 'a b' = 'a.txt'; c = 'b.md' }; ri $o['a b']; ri $o.C
  $env:TARGET = 'a.txt'; ri $env:TARGET
  1 > ('a.txt' -replace '\.txt$', '.bak'); 1 > 'b.md'.Replace('b', 'n')
  ri (Join-Path $PWD src c.log); ri (Split-Path src/a.txt -Leaf)
  1 > (Join-Path (Split-Path src/deep/d.log) n.txt)
  $i = gi src/c.log; 1 > "$($i.DirectoryName)/$($i.BaseName)2$($i.Extension)"
  cd src; ri a.txt
  Push-Location src; ri c.log; Pop-Location; ri a.txt
  & { cd src }; ri a.txt
  $f = 'a.txt'; & { $f = 'b.md' }; ri $f
  $f = 'a.txt'; . { $f = 'b.md' }; ri $f
  $f = 'a.txt'; 1 | % { $f = 'b.md' }; ri $f
  $f = 'a.txt'; function g { $script:f = 'b.md' }; g; ri $f
  function Save($Path, $Text = 'x') { Set-Content $Path $Text }; Save a.txt; Save -Text y -p b.md
  function g { param([switch]$Hard) if ($Hard) { ri a.txt } else { ri b.md } }; g -Hard
  function g { ri $args[1] }; g a.txt b.md
  function g($n) { return "$($n + 1).txt"; 'x' }; 1 > (g 5)
  filter g { ri $_ }; 'a.txt' | g
  function Remove-Item { }; Remove-Item a.txt; del b.md
  function unused { ri a.txt }; $block = { ri b.md }
  foreach ($f in 'a.txt', 'b.md') { if ($f -eq 'A.TXT') { continue }; ri $f }
  for ($i = 0; $i -lt 3; $i++) { 1 > "n$i.txt" }
  $i = 0; do { $i += 2; 1 > "n$i.txt" } until ($i -ge 4)
  $i = 0; while ($true) { $i++; if ($i -gt 2) { break }; 1 > "n$i.txt" }
  1..3 | Where-Object { $_ -ne 2 } | ForEach-Object { 1 > "n$PSItem.txt" }
  'a.txt' | % { 1 > n.txt } { ri $_ } { 1 > m.txt }
  ('a.txt', 'b.md').ForEach({ ri $_ })
  if (1 -gt 2) { ri a.txt } elseif (-not $false) { ri b.md }⏎else { ri src/a.txt }
  $false -and (ri a.txt); $true -or (ri b.md)
  $f = $true ? 'a.txt' : 'b.md'; ri $f
  try { ri a.txt } finally { ri b.md }
  try { throw 'x'; ri a.txt } catch { ri b.md }
  try { Get-Item none -ea Stop; return } catch { }; ri b.md
  ri a.txt && ri b.md
  ri a.txt; return; ri b.md
  'a.txt' |⏎  ri; 'b.md'⏎  | ri
  & 'Remove-Item' a.txt; $c = 'ri'; & $c b.md
  Invoke-Expression 'ri a.txt'; Invoke-Command { ri $args[0] } -ArgumentList b.md
  Microsoft.PowerShell.Management\Remove-Item a.txt
  Set-Content x.ps1 'param($f) ri $f; exit'; ./x.ps1 a.txt; ri b.md
  [IO.File]::WriteAllText('a.txt', 'new', [Text.UTF8Encoding]::new($false))
  [System.IO.File]::AppendAllText("$PWD/a.txt", 'x'); [io.file]::Delete('b.md')
  cd src; [IO.File]::WriteAllLines('a.txt', @('new'))
  [IO.File]::Copy('a.txt', 'n.txt'); [IO.File]::Move('b.md', [IO.Path]::Combine('src', 'n.md'))
  $w = New-Object System.IO.StreamWriter 'n.txt'; $w.WriteLine('x'); $w.Close()
  $w = [IO.StreamWriter]'n.txt'; $w.Dispose()
  $x = [xml]'<a/>'; $x.Save('n.xml')
  (Get-Item a.txt).Delete(); (gi b.md).MoveTo('n.md')
  gi a.txt | % Delete
  rm a.txt; cp b.md n.md; 'new' | tee m.txt
  $files = 'a.txt', 'b.md'; rm -f $files
  gci -Recurse | ? Length -gt 1 | sort Name | select -First 2 Name | ft; sls old a.txt; Test-Path b.md
`);

/** Every file that changes must fit a pattern that the analysis gives, and no other file may. */
export const BY_PATTERN = lines(`
  Remove-Item *.txt
  Remove-Item src -Recurse
  Remove-Item src/*.log
  Set-Content src/*.log new
  Get-ChildItem *.txt | Remove-Item
  Get-ChildItem src -Filter *.log | Remove-Item
  Get-ChildItem -Recurse -Include *.log, *.md | Remove-Item
  gci src/*.log -r | ri
  gci a.txt -Recurse | ri
  gci src -Recurse -File | % { Set-Content $_.FullName new }
  foreach ($f in gci src *.log) { Add-Content $f more }
  Copy-Item src out -Recurse
  Move-Item src lib
  [IO.Directory]::Delete('src', $true)
  rm src/*.log
`);

/** Only parsed. Some are PowerShell and some are not. */
export const SYNTAX = lines(String.raw`
  git commit -m "a ""b"" c" --author='A <a@example.com>' -- src/a.ts
  git log --format=%h -n 3 HEAD~1..HEAD 'stash@{0}'
  dotnet build -c Release /p:Version=1.2 -v:q
  node -e "console.log(1)" 2>&1 | Out-String -Width 200
  icacls . --% /grant a:(F) | more
  7z x a.zip; ..\run.ps1; .\a.exe -x; ~/bin/tool
  & "C:\Program Files\Git\bin\git.exe" status
  npm i @types/node@20 -D
  switch -Regex ($x) { '^a' { one } default { two } }
  try { one } catch [IO.IOException], [Exception] { two }
  function f { [CmdletBinding()] param([Parameter(Mandatory)][string[]]$A = @(), [int]$B) process { one } }
  $x = if (one) { two } else { three }
  $x = [ordered]@{ a = one; 'b c' = @(two; three)⏎ 3 = { four } }
  [Collections.Generic.List[string]]::new().Add((one))
  "{0,4}: {1}" -f ($i + 1), $lines[$i]
  $x = $y ?? (one); $z ??= 2; -not (two); !$x; $x -is [int]; 1kb * 2.5
  one | select Name, @{n='KB';e={[math]::Round($_.Length/1KB,1)}}
  $text.⏎  Trim().Split(',')[0]
  one &⏎two
  using namespace System.IO⏎one
  echo "a
  echo 'a
  if ($a) { one
  if ($a) one
  one < a.txt
  one | | two
  one |
  one )
  cat <<EOF⏎a⏎EOF
  for f in a b; do one; done
  $x = 
  @"a"@
  'a' 'b'
  one >
  @{ a }
  try { one }
`);
