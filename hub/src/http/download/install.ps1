# Downloads outpost-node from DOWNLOAD_URL, checks it, and sets it up with HUB_URL and NODE_TOKEN.
# An earlier one stays in place unless the new one is whole and starts.
& {
    $ErrorActionPreference = 'Stop'
    # Windows PowerShell's progress bar slows a download many times over.
    $ProgressPreference = 'SilentlyContinue'
    $name = 'outpost-node-x86_64-windows.exe'
    $folder = Join-Path $env:LOCALAPPDATA 'outpost'
    $program, $new, $old = 'outpost-node.exe', 'new.exe', 'old.exe' | ForEach-Object { Join-Path $folder $_ }

    New-Item -ItemType Directory -Force $folder | Out-Null
    try {
        Invoke-WebRequest -UseBasicParsing "$env:DOWNLOAD_URL/SHA256SUMS" -OutFile $new
        $line = Get-Content $new | Where-Object { $_.EndsWith($name) }
        if (-not $line) { throw 'This hub has no program for Windows; its administrator can add one.' }
        Write-Host "Downloading $name."
        Invoke-WebRequest -UseBasicParsing "$env:DOWNLOAD_URL/$name" -OutFile $new
        $found = (Get-FileHash -Algorithm SHA256 $new).Hash
        if ($found -ne $line.Split(' ')[0]) { throw "$name has the wrong checksum, $found." }
        & $new --version
        if ($LASTEXITCODE -ne 0) { throw "$name does not start on this machine." }
        # A program that is running can be renamed, but not replaced.
        if (Test-Path $program) { Move-Item -Force $program $old }
        Move-Item $new $program
    } finally {
        Remove-Item $new, $old -ErrorAction SilentlyContinue
    }
    & $program setup
}
