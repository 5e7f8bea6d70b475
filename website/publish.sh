#!/bin/sh
# Turns on the daily site in the fork that this is a clone of. A second run does no harm.
set -eu

command -v gh >/dev/null || {
  echo "Error: this needs GitHub's command line, gh: https://cli.github.com" >&2
  exit 2
}

# Left to itself, gh would take the repository that the fork was made from.
fork=$(gh repo view "$(git remote get-url origin)" --json nameWithOwner --jq .nameWithOwner)
pages="repos/$fork/pages"

gh api --silent --method PUT "repos/$fork/actions/permissions" --field enabled=true
if gh api --silent "$pages" 2>/dev/null; then method=PUT; else method=POST; fi
gh api --silent --method "$method" "$pages" --field build_type=workflow
gh workflow enable site.yml --repo "$fork"
gh workflow run site.yml --repo "$fork"

echo "Once that run ends, the site is at $(gh api "$pages" --jq .html_url)"
echo "It then renews itself each day."
