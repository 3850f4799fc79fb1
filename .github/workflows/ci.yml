name: CI

on:
  push:
  pull_request:
  workflow_dispatch:
    inputs:
      publish:
        description: Publish the site to GitHub Pages
        type: boolean
        default: false

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # the install test clones this checkout
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: .ci/run
      - if: inputs.publish
        run: make site REPOSITORY="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - if: inputs.publish
        uses: actions/upload-pages-artifact@v5
        with:
          path: site

  publish:
    if: inputs.publish
    needs: check
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
