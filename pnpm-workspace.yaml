packages:
  - packages/*

# Packages name each other by plain ranges, because `workspace:` breaks an install from git.
linkWorkspacePackages: true

# These ship their binaries as optional dependencies, or work without them, and need no install script.
ignoredBuiltDependencies:
  - '@parcel/watcher'
  - '@swc/core'
  - cpu-features
  - esbuild
  - msgpackr-extract
  - ssh2
  - unrs-resolver

onlyBuiltDependencies:
  - better-sqlite3
