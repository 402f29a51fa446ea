// Package drift changes pages at random and checks, in a real browser, that no
// action lands on a wrong element. It also measures how looking and healing
// scale with the page. It holds only tests:
//
//	go test ./bench/drift                           a short run
//	go test ./bench/drift -v -timeout 1h -full      10,000 snapshots and 200 runs
//	go test ./bench/drift -v -seed 7                other pages and changes
//	go test ./bench/drift -run '^$' -bench Growth   2,000 to 20,000 elements
package drift
