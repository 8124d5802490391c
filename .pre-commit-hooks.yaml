# No `files` pattern can know a project's own games, so mapkit picks the maps out itself.
- id: mapkit-validate
  name: mapkit validate
  description: Check the maps that a commit changes, and all of them when mapkit.toml changes.
  entry: mapkit validate --force-exclude --hook
  language: python
  require_serial: true
- id: mapkit-fix
  name: mapkit fix
  description: Fix line ends, encoding, blank lines and padding, but in no map that is broken on purpose.
  entry: mapkit fix --force-exclude --hook
  language: python
  require_serial: true
