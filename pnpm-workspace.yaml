packages:
  - packages/*

# Packages name each other by plain ranges, because `workspace:` breaks an install from git.
linkWorkspacePackages: true

# These ship their binaries as optional dependencies and need no install script.
ignoredBuiltDependencies:
  - '@parcel/watcher'
  - '@swc/core'
  - esbuild
  - msgpackr-extract
  - unrs-resolver

onlyBuiltDependencies:
  - better-sqlite3
