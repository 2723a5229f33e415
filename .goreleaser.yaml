version: 2
project_name: plexus

before:
  hooks: [bash .ci/licences THIRD-PARTY.txt]

builds:
  - main: ./cmd/plexus
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X example.org/plexus/internal/cli.version={{.Version}}"]
    mod_timestamp: "{{.CommitTimestamp}}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README.md, LICENSE, THIRD-PARTY.txt, CHANGELOG.md, CITATION.cff, docs, examples]

changelog:
  disable: true
