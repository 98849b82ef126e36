version: "2"

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocritic
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    depguard:
      # Imports point one way: cmd, pipeline, results, datasets, solver, internal.
      rules:
        below-cmd:
          files: ["!**/cmd/gridmill/*.go"]
          deny:
            - {pkg: github.com/urfave/cli, desc: only the command parses flags}
        below-pipeline:
          files: ["${base-path}/results/**", "${base-path}/datasets/**", "${base-path}/solver/**", "${base-path}/internal/**"]
          deny:
            - {pkg: github.com/gridmill/gridmill/pipeline, desc: imports point down}
        below-results:
          files: ["${base-path}/datasets/**", "${base-path}/solver/**", "${base-path}/internal/**"]
          deny:
            - {pkg: github.com/gridmill/gridmill/results, desc: imports point down}
        below-datasets:
          files: ["${base-path}/solver/**", "${base-path}/internal/**"]
          deny:
            - {pkg: github.com/gridmill/gridmill/datasets, desc: imports point down}
        # The top-level internal knows nothing of Sudoku.
        below-solver:
          files: ["${base-path}/internal/**"]
          deny:
            - {pkg: github.com/gridmill/gridmill/solver, desc: imports point down}
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
