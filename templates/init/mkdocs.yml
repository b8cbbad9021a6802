site_name: <<name>>
site_description: <<description>>
site_url: !ENV [SITE_URL, null] # the workflow takes it from the Pages settings
use_directory_urls: false # so that the site opens from a disk

theme:
  name: material
  language: <<language>> # the interface: en (English) or zh (中文)

plugins:
  - papershelf:
      sources: papers # a folder, a file, or a list of them
      # What `papershelf fetch` and the weekly run download:
      # fetch:
      #   - arxiv: cs.LG
      #   - url: https://example.org/accepted-papers.csv
      # What your readers care about. Each issue leads with the best new papers for each:
      # interests:
      #   - name: Cheaper inference
      #     about: speculative decoding, KV cache compression
      #     not: survey
