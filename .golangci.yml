version: "2"
linters:
  default: none
  enable: [errcheck, govet, misspell, staticcheck, unused]
  settings:
    misspell:
      locale: US
  exclusions:
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
