# Publishes the static site on GitHub Pages each day, with the past answers built in.
# It has not been run. In the repository's settings, set the source of Pages to GitHub Actions.
name: Site

on:
  push:
    branches: [main]
  schedule:
    - cron: "20 12 * * *" # by now yesterday has ended in every time zone
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

env:
  TILEWISE_HOME: ${{ github.workspace }}/build/home

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/cache@v4 # keeps the answers, so that a run asks the NYT only for new ones
        with:
          path: build/home/data
          key: answers-${{ github.run_id }}
          restore-keys: answers-
      - run: mkdir -p build && make .venv/.installed
      - run: .venv/bin/tilewise history sync
        continue-on-error: true # the answers that came are still published
      - run: .venv/bin/tilewise history show --all --json > build/history.json
      - run: make site HISTORY=build/history.json
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist/site
      - id: deploy
        uses: actions/deploy-pages@v4
