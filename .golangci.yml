version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    # Imports go one way: fronts, engine, edges, decisions, formats.
    depguard:
      rules:
        formats:
          list-mode: lax
          files:
            - "**/internal/annotation/*.go"
            - "**/internal/cachefile/*.go"
            - "**/internal/jsondoc/*.go"
            - "**/internal/playbook/*.go"
            - "**/internal/report/*.go"
            - "**/internal/script/*.go"
            - "**/internal/site/*.go"
            - "**/internal/snapshot/*.go"
            - "!$test"
          allow:
            - github.com/surefoot/surefoot/internal/annotation
            - github.com/surefoot/surefoot/internal/jsondoc
            - github.com/surefoot/surefoot/internal/report
            - github.com/surefoot/surefoot/internal/script
            - github.com/surefoot/surefoot/internal/site
            - github.com/surefoot/surefoot/internal/snapshot
          deny:
            - pkg: github.com/surefoot/surefoot
              desc: a format imports only other formats
        decisions:
          files:
            - "**/internal/advice/*.go"
            - "**/internal/classify/*.go"
            - "**/internal/forms/*.go"
            - "**/internal/gate/*.go"
            - "**/internal/heal/*.go"
            - "**/internal/intent/*.go"
            - "**/internal/lexicon/*.go"
            - "**/internal/mask/*.go"
            - "**/internal/meaning/*.go"
            - "**/internal/patch/*.go"
            - "**/internal/plan/*.go"
            - "!$test"
          deny:
            - { pkg: github.com/surefoot/surefoot/internal/browser, desc: decisions are pure }
            - { pkg: github.com/surefoot/surefoot/internal/tab, desc: decisions are pure }
            - { pkg: github.com/surefoot/surefoot/internal/store, desc: decisions are pure }
            - { pkg: github.com/surefoot/surefoot/internal/model, desc: decisions are pure }
            - { pkg: github.com/surefoot/surefoot/internal/engine, desc: decisions are pure }
            - { pkg: net/http, desc: decisions are pure }
            - { pkg: os, desc: decisions are pure }
        edges:
          files:
            - "**/internal/bql/**.go"
            - "**/internal/browser/*.go"
            - "**/internal/interchange/*.go"
            - "**/internal/model/*.go"
            - "**/internal/seal/*.go"
            - "**/internal/store/**.go"
            - "**/internal/tab/*.go"
            - "**/internal/vault/*.go"
            - "!$test"
          deny:
            - { pkg: github.com/surefoot/surefoot/internal/engine, desc: edges do not know the engine }
            - { pkg: github.com/surefoot/surefoot/internal/plan, desc: edges hold no policy }
            - { pkg: github.com/surefoot/surefoot/internal/classify, desc: edges hold no policy }
        runner:
          files:
            - "**/internal/engine/*.go"
            - "**/internal/record/*.go"
            - "**/internal/tab/*.go"
            - "!$test"
          deny:
            - { pkg: github.com/surefoot/surefoot/internal/browser, desc: the runner is handed a transport }
            - { pkg: github.com/surefoot/surefoot/internal/store, desc: the runner is handed a store }
            - { pkg: github.com/surefoot/surefoot/internal/model, desc: the runner is handed a model }
            - { pkg: net/http, desc: the runner reaches the network through the browser }
            - { pkg: os, desc: the runner also runs as WebAssembly }
        fronts:
          files: ["**/internal/**/*.go", "!**/internal/cli/*.go", "!$test"]
          deny:
            - { pkg: github.com/surefoot/surefoot/internal/cli$, desc: nothing imports a front }
        server:
          files: ["**/internal/**/*.go", "!**/internal/cli/*.go", "!**/internal/server/**.go", "!$test"]
          deny:
            - { pkg: github.com/surefoot/surefoot/internal/server, desc: only the command starts the server }
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]

formatters:
  enable: [gofmt, goimports]
