# Tests every change. A tag such as v1.1.0 also makes a release, and publishes the web editor.
name: Kasuri

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    container:
      image: debian:12
      # Some tests hide the checkout behind a mount, and Chromium needs shared memory.
      options: --privileged --init --shm-size=2g
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
          generate-run-shell: false
      - run: .ci/run

      - if: github.ref_type == 'tag'
        run: |
          if ! grep -qF "project(Kasuri VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt; then
            echo "error: the tag is not the version in CMakeLists.txt" >&2
            exit 1
          fi
          .ci/run firefox sanitize_ui
          rm -rf build
          scripts/package
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build/dist/
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  web-editor:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: dist
      - run: install -D -m 644 dist/kasuri-editor.html site/index.html
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - id: publish
        uses: actions/deploy-pages@v4
