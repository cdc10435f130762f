name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The Linux app needs its builder's glibc or newer, so this is an old Ubuntu on purpose.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt

      - name: Install Qt's system libraries and a virtual screen
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          python -c "from explorer.system import missing_packages; print(*missing_packages(True))" |
            xargs sudo apt-get install -y xvfb xauth
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress

      - name: Install the project
        run: python -m pip install -c constraints.txt -e ".[test]"
      - name: Test
        run: python -m pytest
      - name: Build and smoke-test
        run: python packaging/build.py

      - name: Install, smoke-test and uninstall
        shell: pwsh
        if: runner.os == 'Windows'
        run: |
          $app = "$env:LOCALAPPDATA\Programs\Fit Explorer"
          Start-Process (Get-Item dist\*-setup.exe).FullName /S -Wait
          python packaging/smoke.py $app
          if ($LASTEXITCODE) { exit $LASTEXITCODE }
          Start-Process "$app\Uninstall.exe" /S -Wait
          if (Test-Path $app) { throw "The uninstaller left $app behind." }

      - uses: actions/upload-artifact@v4
        with:
          name: fit-explorer-${{ runner.os }}
          path: dist/fit-explorer-*
          compression-level: 0
          if-no-files-found: error
