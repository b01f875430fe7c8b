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
