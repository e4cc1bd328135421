name: CI

on:
  push:
    branches: ["**"]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    # Debian 12, whose package names the tests use.
    container:
      image: python:3.11-bookworm
      options: --init --shm-size=1g --cap-add=SYS_PTRACE
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: python3 packaging/from_source.py --test

  windows-and-macos:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python -m pip install uv && uv sync --frozen --all-extras
      - if: runner.os == 'Windows'
        run: uv run --no-sync pytest @tests/unit/on_windows.txt
      - if: runner.os == 'macOS'
        run: uv run --no-sync pytest tests/unit/{macos,delivery,learning,sentences,tasks}
      - name: Apple's own frameworks, which the unit tests replace
        if: runner.os == 'macOS' && !cancelled()
        run: uv run --no-sync pytest tests/macos
      - name: The real commands
        if: ${{ !cancelled() }}
        run: |
          uv run --no-sync guardian doctor
          uv run --no-sync guardian remind "water the ferns tomorrow"
          uv run --no-sync guardian list | grep "water the ferns"
          uv run --no-sync guardian autostart on | grep "is on"
          uv run --no-sync guardian autostart off | grep "is off"

  linux-installers:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    needs: linux
    runs-on: ubuntu-24.04
    # The builder's libraries are the oldest that the installers accept. bubblewrap needs privileges.
    container:
      image: python:3.11-bookworm
      options: --init --privileged
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the upgrade starts from release 1.0.0, built from the history
      - run: git config --global --add safe.directory "$PWD" # the container's user is another
      - name: Install what the tests need
        run: |
          apt-get update
          grep -hv '^#' tests/{desktop,release}/debian-packages.txt |
            DEBIAN_FRONTEND=noninteractive xargs apt-get install --yes --no-install-recommends
          python3 -m pip install uv && uv sync --frozen --all-extras
      - name: Build them, and use them in a bare Debian
        run: .venv/bin/pytest tests/release/test_deb.py tests/release/test_archive.py
      - uses: actions/upload-artifact@v4
        with:
          name: installer-linux
          path: dist/*
          if-no-files-found: error

  # These two wait for no other job, so that one push tells all that is wrong.
  windows-installer:
    runs-on: windows-2025
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: choco install nsis --yes --no-progress
      - run: python packaging/windows_setup.py
      - uses: actions/upload-artifact@v4
        with:
          name: installer-windows
          path: dist/*
          if-no-files-found: error
      - name: Install it
        shell: pwsh # bash would take /S for a path
        run: |
          $setup = Start-Process -PassThru -Wait (Get-Item dist/*-setup.exe).FullName /S
          "$env:LOCALAPPDATA\Programs\Intent Guardian" >> $env:GITHUB_PATH
          exit $setup.ExitCode
      - uses: ./.github/actions/self-test

  macos-installer:
    runs-on: macos-15 # Apple silicon: a locked dependency has no wheel for Intel
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python packaging/build.py dmg
      - uses: actions/upload-artifact@v4
        with:
          name: installer-macos
          path: dist/*
          if-no-files-found: error
      - name: Install it
        # Started from bash, it has bash's Accessibility permission. Through `open`, it has none.
        run: |
          app="Intent Guardian.app"
          hdiutil attach -nobrowse -readonly -noautoopen -mountpoint "$RUNNER_TEMP/dmg" dist/*.dmg
          ditto "$RUNNER_TEMP/dmg/$app" "/Applications/$app"
          codesign --verify --deep --strict "/Applications/$app"
          echo "/Applications/$app/Contents/MacOS" >>"$GITHUB_PATH"
      - uses: ./.github/actions/self-test

  extension-zips:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    needs: linux
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v5
      - run: python3 packaging/extension_zips.py
      - uses: actions/upload-artifact@v4
        with:
          name: installer-extension
          path: dist/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [linux-installers, windows-and-macos, windows-installer, macos-installer, extension-zips]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: installer-*
          merge-multiple: true
      - name: Check that the tag names the version that was built
        run: ls "intent-guardian-${GITHUB_REF_NAME#v}-setup.exe"
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum intent-guardian* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes \
            intent-guardian* SHA256SUMS
