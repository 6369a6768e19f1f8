site_name: gdlab
site_description: Gradient descent, from guessing a house price to backpropagation.
site_url: !ENV [SITE_URL, null]
copyright: MIT licence. Every number here was computed by a script that you can rerun.
strict: true

nav:
  - Home: index.md
  - "Part one: Downhill":
      - chapters/first-guess.md
      - chapters/how-wrong.md
      - chapters/cost-bowl.md
      - chapters/convexity.md
      - chapters/smoothness.md
      - chapters/two-steps.md
      - chapters/long-valley.md
  - "Part two: Networks and real data":
      - chapters/hidden-layer.md
      - chapters/backpropagation.md
      - chapters/black-box.md
      - chapters/faster-descent.md
      - chapters/real-houses.md
      - chapters/where-theory-stops.md
  - "Part three: Going further":
      - chapters/yes-or-no.md
      - chapters/too-good.md
      - chapters/going-deep.md
      - chapters/your-own-grad.md
  - Beside the book:
      - python.md
      - playground.md
      - network-playground.md
      - glossary.md
      - whole-book.md
  - Use gdlab:
      - Quick start: notebooks/quick-start.ipynb
      - Descent from scratch: notebooks/from-scratch.ipynb
      - Your own loss: notebooks/your-own-loss.ipynb
      - Why won't it train?: notebooks/why-wont-it-train.ipynb
      - guide/install.md
      - guide/fit.md
      - guide/files.md
      - guide/troubleshooting.md
      - guide/experiments.md
      - guide/api.md
      - guide/devices.md
      - guide/speed.md
      - guide/maintaining.md
      - guide/live-figures.md
      - guide/code-exercises.md

exclude_docs: |
  results/
  theme/
  ruff.toml
not_in_nav: scripts/
watch: [experiments, docs/results]

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  custom_dir: docs/theme
  font: false # Google Fonts would be a request to another host
  logo: assets/logo.svg
  favicon: assets/logo.svg
  features: [navigation.sections, navigation.footer, content.code.copy]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Switch to light }

extra:
  generator: false

extra_css: [assets/theme.css, assets/book.css, assets/live.css, assets/code.css]
extra_javascript:
  - { path: js/exercises.js, type: module }
  - { path: js/copying.js, type: module }
  - { path: js/accessibility.js, type: module }
  - { path: js/ready.js, type: module }

markdown_extensions:
  - attr_list
  - def_list
  - md_in_html
  - smarty
  - tables
  - toc: { permalink: "#", toc_depth: 3 }
  - pymdownx.arithmatex: { generic: true, inline_syntax: [dollar], block_syntax: [dollar] }
  - pymdownx.highlight
  - pymdownx.superfences

plugins:
  - search:
      separator: '[\s\-–,:;!?=()\[\]"“”/]+|\.(?!\d)|&[lg]t;' # or "(kappa)." would be one word
  - gdlab
  - mkdocs-jupyter:
      include: ["*.ipynb"]
      ignore: ["*.md"] # or it parses every page, to see whether it is a notebook
      execute: false # the gdlab plugin has run them, so that the downloads have outputs too
      cache: false
  - mkdocstrings:
      custom_templates: docs/theme
      handlers:
        python:
          options:
            heading_level: 3
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            show_bases: false
            show_labels: false
            separate_signature: true
            members_order: source
            docstring_section_style: list
            docstring_options: { warn_missing_types: false }
