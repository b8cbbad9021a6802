# Keeps the digest current and publishes it. Turn it on once: Settings → Pages → Source: GitHub Actions.
name: Publish

on:
  push:
    branches: [main, master]
  pull_request:
  schedule:
    - cron: "23 5 * * 1"
  workflow_dispatch:
    inputs:
      allow_removals:
        description: Go on although many recorded papers have vanished
        type: boolean
        default: false

permissions:
  contents: read

# One publishing run at a time; pull requests don't queue behind them.
concurrency:
  group: ${{ github.event_name == 'pull_request' && github.ref || 'publish' }}
  cancel-in-progress: false

env:
  # What pip installs. Papershelf is not on PyPI: never shorten this to a bare name.
  PAPERSHELF: <<requirement>>

jobs:
  preview:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install
        run: python -m pip install "$PAPERSHELF"
      - name: Build
        run: papershelf build

  update:
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: write
      pages: read
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.ref }} # the branch as it is now, with the commit of the run before
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - id: pages
        uses: actions/configure-pages@v5
      - name: Install
        run: python -m pip install "$PAPERSHELF"
      - name: Fetch
        run: papershelf fetch
      - name: Lock
        env:
          ALLOW_REMOVALS: ${{ inputs.allow_removals }}
        run: |
          if [ "$ALLOW_REMOVALS" = true ]; then papershelf lock --allow-removals; else papershelf lock; fi
      - name: Build
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
        run: papershelf build -d site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      # Before the deployment, so that no address goes live without being recorded.
      - name: Commit
        run: |
          git add --all
          git reset --quiet -- site
          if ! git diff --cached --quiet; then
            git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
              commit --quiet --message 'Update the papers'
            git push
          fi

  deploy:
    needs: update
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
