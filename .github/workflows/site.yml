# Publishes the static site on GitHub Pages each day, with the past answers built in.
# It has not been run. `make publish` turns it on in a fork.
name: Site

on:
  push:
    branches: [main]
  schedule:
    - cron: "20 12 * * *" # by now yesterday has ended in every time zone
  workflow_dispatch:

permissions:
  actions: write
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
      - name: Stay enabled # GitHub stops a schedule after 60 days without activity
        run: gh workflow enable site.yml --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
        continue-on-error: true
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/cache@v4 # keeps the answers, so that a run asks the NYT only for new ones
        with:
          path: build/home/data
          key: answers-${{ github.run_id }}
          restore-keys: answers-
      - run: make .venv/.installed
      - run: .venv/bin/tilewise history sync
        continue-on-error: true # the answers that came are still published, even if none did
      - run: make site HISTORY=stored
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist/site
      - id: deploy
        uses: actions/deploy-pages@v4
