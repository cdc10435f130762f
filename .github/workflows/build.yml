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
        include:
          # The Linux app needs its builder's glibc or newer, so it is built in an old Ubuntu.
          - os: ubuntu-latest
            container: ubuntu:22.04
          - os: windows-latest
          - os: macos-latest
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    steps:
      - name: Prepare the container
        if: runner.os == 'Linux'
        run: |
          export DEBIAN_FRONTEND=noninteractive
          apt-get update
          apt-get install -y binutils ca-certificates git libexpat1 libsqlite3-0 xauth xvfb xz-utils
          # The host's cached Pythons need the host's glibc, so setup-python must fetch its own.
          echo "AGENT_TOOLSDIRECTORY=/opt/hostedtoolcache" >>"$GITHUB_ENV"
          echo "LANG=C.UTF-8" >>"$GITHUB_ENV"
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: |
          python -c "from explorer.core.qt_libraries import missing_packages as m; print(*m('xcb', 'wayland'))" |
            xargs apt-get install -y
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

      - uses: actions/upload-artifact@v6
        with:
          name: fit-explorer-${{ runner.os }}
          path: dist/fit-explorer-*
          compression-level: 0
          if-no-files-found: error
