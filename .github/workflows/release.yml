name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: npm ci
      - run: npm run check
      - name: Pack it, and attach the tarball and its checksum to a release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          npm pack
          sha256sum scrollback-*.tgz > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" scrollback-*.tgz SHA256SUMS --generate-notes
