# Publishes the web edition on GitHub Pages. It needs one setting: in Settings > Pages, set Source to GitHub Actions.
name: Publish the web edition

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions: {}

concurrency:
  group: web-edition

jobs:
  # This job runs other people's libraries, so it may only read the repository.
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install -c requirements.lock -e .
      - run: python -m tools.web_edition out/web-edition # the runner comes with Node.js and npm
      - uses: actions/upload-pages-artifact@v4
        with:
          path: out/web-edition

  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - id: publish
        uses: actions/deploy-pages@v4
