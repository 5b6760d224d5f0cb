# Answers the test's questions in one process, since PowerShell is slow to start. JSON comes in and goes out.
$request = [Console]::In.ReadToEnd() | ConvertFrom-Json

$parsed = foreach ($source in $request.parse) {
  $errors = $null
  $tree = [Management.Automation.Language.Parser]::ParseInput($source, [ref]$null, [ref]$errors)
  $commands = $tree.FindAll({ $args[0] -is [Management.Automation.Language.CommandAst] }, $true)
  $redirects = $tree.FindAll({ $args[0] -is [Management.Automation.Language.FileRedirectionAst] }, $true)
  @{
    isValid = $errors.Count -eq 0
    commands = @($commands | ForEach-Object { $_.GetCommandName() } | Where-Object { $_ })
    redirects = $redirects.Count
  }
}

foreach ($case in $request.run) {
  [Environment]::CurrentDirectory = $case.folder
  $shell = [PowerShell]::Create()
  $shell.Runspace.SessionStateProxy.Path.SetLocation($case.folder) | Out-Null
  $shell.AddScript($case.command).Invoke() | Out-Null
  $shell.Dispose()
}

$aliases = @{}
Get-Alias | ForEach-Object { $aliases[$_.Name] = $_.Definition }
$switches = @{}
foreach ($command in Get-Command $request.cmdlets -CommandType Cmdlet, Function -ErrorAction Ignore) {
  $switches[$command.Name] = @{}
  foreach ($parameter in $command.Parameters.Values) {
    $switches[$command.Name][$parameter.Name] = $parameter.SwitchParameter
  }
}
@{ parsed = $parsed; aliases = $aliases; switches = $switches } | ConvertTo-Json -Depth 4
