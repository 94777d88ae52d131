# Checks the book on every push, and publishes the default branch on GitHub Pages.
# In the repository's settings, under Pages, choose "GitHub Actions" as the source.
name: Pages

on: [push, pull_request, workflow_dispatch]

env:
  # Where `cargo install` gets tourbook. Fill it in, as in "--git ADDRESS --rev COMMIT".
  TOURBOOK_SOURCE: ""

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - id: installed
        uses: actions/cache/restore@v5
        with:
          path: ~/tourbook
          key: tourbook ${{ runner.arch }} ${{ env.TOURBOOK_SOURCE }}
      - name: Install tourbook
        if: steps.installed.outputs.cache-hit != 'true'
        run: |
          read -ra source <<< "${TOURBOOK_SOURCE:?fill it in at the top of this workflow}"
          rustup toolchain install stable --profile minimal
          cargo +stable install --locked --root ~/tourbook "${source[@]}" tourbook
      # Saved here, and not after the job, so that a book that fails need not compile it again.
      - if: steps.installed.outputs.cache-hit != 'true'
        uses: actions/cache/save@v5
        with:
          path: ~/tourbook
          key: ${{ steps.installed.outputs.cache-primary-key }}
      # A claim that is wrong or undecided fails this step, and the published site stays as it was.
      - name: Check and build the book
        run: ~/tourbook/bin/tourbook build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: output/html

  publish:
    if: github.event_name != 'pull_request' && github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    needs: build
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
