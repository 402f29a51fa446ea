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
    # Imports go down the table in docs/architecture.md.
    depguard:
      rules:
        formats:
          list-mode: lax
          files:
            - "**/internal/page/**.go"
            - "**/internal/flow/**.go"
            - "**/internal/language/**.go"
            - "!$test"
          allow:
            - github.com/surefoot/surefoot/internal/page
            - github.com/surefoot/surefoot/internal/flow
            - github.com/surefoot/surefoot/internal/language
          deny:
            - { pkg: github.com/surefoot/surefoot/internal, desc: "pages, flows and language import only each other" }
        match:
          list-mode: lax
          files:
            - "**/internal/match/**.go"
            - "!$test"
          allow:
            - github.com/surefoot/surefoot/internal/page
            - github.com/surefoot/surefoot/internal/flow
            - github.com/surefoot/surefoot/internal/language
            - github.com/surefoot/surefoot/internal/match
          deny:
            - { pkg: github.com/surefoot/surefoot/internal, desc: matching is a pure function of a snapshot }
        forms:
          list-mode: lax
          files:
            - "**/internal/account/forms/*.go"
            - "**/internal/account/plan/*.go"
            - "**/internal/account/password/*.go"
            - "**/internal/account/settings/*.go"
            - "**/internal/account/wording/*.go"
            - "!$test"
          allow:
            - github.com/surefoot/surefoot/internal/page
            - github.com/surefoot/surefoot/internal/flow
            - github.com/surefoot/surefoot/internal/language
            - github.com/surefoot/surefoot/internal/match
            - github.com/surefoot/surefoot/internal/account/forms
            - github.com/surefoot/surefoot/internal/account/plan
            - github.com/surefoot/surefoot/internal/account/wording
          deny:
            - { pkg: github.com/surefoot/surefoot/internal, desc: these are pure functions of a snapshot }
        message:
          list-mode: lax
          files:
            - "**/internal/mail/message/*.go"
            - "!$test"
          allow:
            - github.com/surefoot/surefoot/internal/page
            - github.com/surefoot/surefoot/internal/language
            - github.com/surefoot/surefoot/internal/mail$
          deny:
            - { pkg: github.com/surefoot/surefoot/internal, desc: reading a mail is a pure function }
            - { pkg: net/http, desc: reading a mail makes no request }
        edges:
          list-mode: lax
          files:
            - "**/internal/browser/**.go"
            - "**/internal/bql/**.go"
            - "**/internal/mail/imap/*.go"
            - "**/internal/mail/mailtest/*.go"
            - "**/internal/model/**.go"
            - "**/internal/store/**.go"
            - "**/internal/vault/**.go"
            - "!$test"
          allow:
            - github.com/surefoot/surefoot/internal/page
            - github.com/surefoot/surefoot/internal/flow
            - github.com/surefoot/surefoot/internal/browser
            - github.com/surefoot/surefoot/internal/bql
            - github.com/surefoot/surefoot/internal/mail
            - github.com/surefoot/surefoot/internal/model
            - github.com/surefoot/surefoot/internal/store
            - github.com/surefoot/surefoot/internal/vault
          deny:
            - { pkg: github.com/surefoot/surefoot/internal, desc: an edge holds no policy }
        mail:
          files:
            - "**/internal/mail/*.go"
            - "!$test"
          deny:
            - { pkg: github.com/, desc: the public API's mail interfaces depend on nothing }
        ledger:
          list-mode: lax
          files:
            - "**/internal/ledger/*.go"
            - "!$test"
          allow:
            - github.com/surefoot/surefoot/internal/flow
            - github.com/surefoot/surefoot/internal/store/storetype
          deny:
            - { pkg: github.com/surefoot/surefoot/internal, desc: the ledger knows only the journal }
        driver:
          list-mode: lax
          files:
            - "**/internal/driver/**.go"
            - "!$test"
          allow:
            - github.com/surefoot/surefoot/internal/page
            - github.com/surefoot/surefoot/internal/flow
            - github.com/surefoot/surefoot/internal/language
            - github.com/surefoot/surefoot/internal/match
            - github.com/surefoot/surefoot/internal/browser/tab
            - github.com/surefoot/surefoot/internal/store/storetype
            - github.com/surefoot/surefoot/internal/ledger
            - github.com/surefoot/surefoot/internal/driver
          deny:
            - { pkg: github.com/surefoot/surefoot/internal, desc: the driver knows no loop and no kind of flow }
        runner:
          list-mode: lax
          files:
            - "**/internal/runner/**.go"
            - "!$test"
          allow:
            - github.com/surefoot/surefoot/internal/page
            - github.com/surefoot/surefoot/internal/flow
            - github.com/surefoot/surefoot/internal/language
            - github.com/surefoot/surefoot/internal/match
            - github.com/surefoot/surefoot/internal/browser/tab
            - github.com/surefoot/surefoot/internal/store/storetype
            - github.com/surefoot/surefoot/internal/model/prompt
            - github.com/surefoot/surefoot/internal/driver
            - github.com/surefoot/surefoot/internal/runner
          deny:
            - { pkg: github.com/surefoot/surefoot/internal, desc: the runner knows no kind of flow }
        engine:
          files:
            - "**/internal/engine/**.go"
            - "!**/internal/engine/playbookflow/*.go"
            - "!$test"
          deny:
            - { pkg: github.com/surefoot/surefoot/internal/account, desc: the engine knows no kind of flow }
        portable:
          files:
            - "**/internal/ledger/*.go"
            - "**/internal/driver/**.go"
            - "**/internal/runner/**.go"
            - "**/internal/engine/**.go"
            - "**/internal/account/**.go"
            - "!**/internal/account/rotate/rotatetest/*.go"
            - "**/internal/browser/tab/*.go"
            - "**/internal/match/**.go"
            - "**/internal/language/**.go"
            - "**/internal/page/**.go"
            - "**/internal/model/prompt/*.go"
            - "!$test"
          deny:
            - { pkg: github.com/surefoot/surefoot/internal/browser$, desc: it is handed a browser }
            - { pkg: github.com/surefoot/surefoot/internal/store$, desc: it is handed a store }
            - { pkg: github.com/surefoot/surefoot/internal/model$, desc: it is handed a model }
            - { pkg: github.com/surefoot/surefoot/internal/jobs, desc: jobs come above it }
            - { pkg: net/http, desc: it reaches the network through the browser }
            - { pkg: os, desc: it also runs as WebAssembly }
        fronts:
          files:
            - "**/internal/**/*.go"
            - "!**/internal/front/**.go"
            - "!$test"
          deny:
            - { pkg: github.com/surefoot/surefoot/internal/front, desc: only a front imports a front }
        command:
          files:
            - "**/internal/front/**.go"
            - "!**/internal/front/cli/*.go"
            - "!**/internal/front/server/**.go"
            - "!$test"
          deny:
            - { pkg: github.com/surefoot/surefoot/internal/front/cli, desc: nothing imports the command }
            - { pkg: github.com/surefoot/surefoot/internal/front/server, desc: only the command starts the server }
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]

formatters:
  enable: [gofmt, goimports]
