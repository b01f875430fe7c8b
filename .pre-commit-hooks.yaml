- id: assay-check
  name: assay check
  description: Runs the whole gate on model outputs. Give the schema in `args`.
  entry: assay check
  language: python
  files: \.(json|jsonl|ndjson)$
- id: assay-validate
  name: assay validate
  description: Validates files against a JSON Schema. Give the schema in `args`.
  entry: assay validate
  language: python
  files: \.(json|jsonl|ndjson|yaml|yml)$
- id: assay-lint
  name: assay lint
  description: Finds the faults of schemas. Give `--for` and a provider in `args`.
  entry: assay lint
  language: python
  files: (^|[./_-])schema\.(json|yaml|yml)$
