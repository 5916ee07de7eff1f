- id: coil-check
  name: coil check
  description: Find mistakes with closures, generators and imports.
  entry: coil check
  language: golang
  types: [python]
  require_serial: true # one process reads each imported file once
