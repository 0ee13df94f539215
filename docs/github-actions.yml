# Makes and sends the briefing every day. docs/deployment.md says how to set it up.
# With `database_url` set to a hosted PostgreSQL, delete the three cache steps and the `data` step.
name: Briefing
on:
  schedule:
    - cron: "7 0,1 * * *" # UTC; the second run finishes whatever the first could not
  workflow_dispatch:
    inputs:
      first: {description: Start with no data, type: boolean}
concurrency: briefing
env:
  REPORTER_CONFIG: config/reporter.yaml # named, so that the default briefing cannot stand in for it
jobs:
  once:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with: {python-version: "3.11"}
      - run: pip install -c constraints.txt ".[postgres]"
      - uses: actions/cache/restore@v5
        with:
          path: data
          key: data-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: data-
      - id: data # a restore that fails does not fail its step
        run: test -f data/reporter.db || ${{ inputs.first == true }}
      - run: reporter once
        env:
          REPORTER_LLM__API_KEY: ${{ secrets.LLM_API_KEY }}
          REPORTER_SMTP__PASSWORD: ${{ secrets.SMTP_PASSWORD }}
          GITHUB_TOKEN: ${{ github.token }}
      - uses: actions/cache/save@v5
        if: always() && steps.data.outcome == 'success' # a failed run may have sent mail
        with:
          path: data
          key: data-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/cache/restore@v5 # nor does a save, so look for it
        if: always() && steps.data.outcome == 'success'
        with:
          path: data
          key: data-${{ github.run_id }}-${{ github.run_attempt }}
          lookup-only: true
          fail-on-cache-miss: true

# To publish the archive on GitHub Pages, set `web.public_archive` and `web.export_url`, choose
# "GitHub Actions" as the source in the repository's Pages settings, and uncomment the rest.
# A private repository needs a paid plan for Pages; otherwise upload `site` to another static host.

#      - run: reporter export site
#        if: ${{ !cancelled() && steps.data.outcome != 'failure' }} # even if `once` exits 1 or 3
#      - uses: actions/upload-pages-artifact@v5
#        if: ${{ !cancelled() && hashFiles('site/index.html') != '' }}
#        with: {path: site}
#  publish:
#    needs: once
#    if: ${{ !cancelled() }}
#    runs-on: ubuntu-latest
#    permissions: {pages: write, id-token: write}
#    environment: github-pages
#    steps:
#      - uses: actions/deploy-pages@v5
