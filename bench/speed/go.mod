// A module of its own keeps the peers out of the product's dependencies.
module github.com/surefoot/surefoot/bench/speed

go 1.26.0

replace github.com/surefoot/surefoot => ../..

require (
	github.com/chromedp/chromedp v0.24.8
	github.com/go-rod/rod v0.116.2
	github.com/prometheus/procfs v0.22.0
	github.com/surefoot/surefoot v0.0.0
	golang.org/x/sync v0.25.0
)

require (
	github.com/beevik/etree v1.8.1 // indirect
	github.com/boombuler/barcode v1.0.1-0.20190219062509-6c824513bacc // indirect
	github.com/chromedp/cdproto v0.162.1 // indirect
	github.com/coder/websocket v1.8.16 // indirect
	github.com/go-json-experiment/json v0.0.0-20260213210345-44df1a37e875 // indirect
	github.com/gofrs/flock v0.13.2 // indirect
	github.com/google/uuid v1.6.0 // indirect
	github.com/pquerna/otp v1.5.0 // indirect
	github.com/rogpeppe/go-internal v1.16.0 // indirect
	github.com/tobischo/argon2 v0.2.0 // indirect
	github.com/tobischo/gokeepasslib/v3 v3.7.2 // indirect
	github.com/ysmood/fetchup v0.2.3 // indirect
	github.com/ysmood/goob v0.4.0 // indirect
	github.com/ysmood/got v0.40.0 // indirect
	github.com/ysmood/gson v0.7.3 // indirect
	github.com/ysmood/leakless v0.9.0 // indirect
	golang.org/x/crypto v0.62.0 // indirect
	golang.org/x/image v0.49.0 // indirect
	golang.org/x/net v0.65.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/text v0.45.0 // indirect
)
