name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    container:
      image: python:3.11-bookworm # .ci/run installs Debian's browsers and servers
      options: --privileged --init --shm-size 1g # some tests make network namespaces
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # some tests install from the clone
      - run: git config --global --add safe.directory '*'
      - run: .ci/run

  smoke:
    name: smoke on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: .ci/smoke python run.py
        shell: bash
