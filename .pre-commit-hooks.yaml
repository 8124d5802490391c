- id: mapkit-validate
  name: mapkit validate
  description: Check so_long, Copa, Labirinto and 2048 maps.
  entry: mapkit validate
  language: python
  files: '(?i)\.(ber|copa|lab|2048)$'
- id: mapkit-fix
  name: mapkit fix
  description: Mend line ends, encoding, blank lines, padding and letter case.
  entry: mapkit fix
  language: python
  files: '(?i)\.(ber|copa|lab|2048)$'
