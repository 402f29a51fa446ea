package server_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/history"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
)

// withSites writes the files itself, as ten thousand synced updates would take minutes.
func withSites(b *testing.B, n int) *stand {
	s := newStand(b)
	write := func(path string, file interface{ Marshal() ([]byte, error) }) {
		data, err := file.Marshal()
		s.must(err)
		path = filepath.Join(s.files.Dir(), path)
		s.must(os.MkdirAll(filepath.Dir(path), 0o700))
		s.must(os.WriteFile(path, data, 0o600))
	}
	noted := &annotation.File{Sites: map[string]*annotation.Annotation{}}
	for i := range n {
		key := fmt.Sprintf("site%d.example", i)
		write("action-caches/"+key+".json", &script.File{Domain: key, Scripts: []*script.Script{learned(key, "")}})
		run := history.Run{Time: time.Now(), RunID: strings.Repeat("r", 36), ScriptID: strings.Repeat("s", 36), Outcome: report.Success, Committed: true}
		s.must(s.files.AddHistory(s.Context(), key, slices.Repeat([]history.Run{run}, history.PerFlow)...))
		// Every build leaves this flag.
		noted.Sites[key] = &annotation.Annotation{Flags: []annotation.Flag{annotation.WorksPerfect}}
	}
	write("service-annotations.json", noted)
	return s
}

// BenchmarkGrowth times each request, over HTTP, at 1,000 and at 10,000 sites in turn. It reports
// the medians and their ratio, and fails if that is more than half above what it should be.
func BenchmarkGrowth(b *testing.B) {
	stands := []*stand{withSites(b, 1_000), withSites(b, 10_000)}
	for _, c := range []struct {
		name, request  string
		status, rounds int
		growth         float64
	}{
		{"manifest", manifest, 200, 3, 10},
		{"health", "GET " + cache + "?action=health", 200, 3, 10},
		{"site-list", "GET " + cache, 200, 3, 10},
		{"look-up", lookUp + "site500.example", 200, 500, 1},
		{"look-up-missing", lookUp + "none.site500.example", 404, 500, 1},
	} {
		b.Run(c.name, func(b *testing.B) {
			var times [2][]time.Duration
			for b.Loop() {
				for range c.rounds {
					for i, s := range stands {
						s.pass(time.Second) // which keeps the rate limit away
						began := time.Now()
						got := s.call(c.request, nil)
						times[i] = append(times[i], time.Since(began))
						if got.status != c.status || c.growth > 1 && strings.Count(got.text, `.example",`) < 1000+9000*i {
							b.Fatalf("%d %.300s", got.status, got.text)
						}
					}
				}
			}
			median := func(all []time.Duration) float64 {
				return slices.Sorted(slices.Values(all))[len(all)/2].Seconds() * 1000
			}
			small, large := median(times[0]), median(times[1])
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(small, "ms@1k")
			b.ReportMetric(large, "ms@10k")
			if b.ReportMetric(large/small, "ratio"); large/small > 1.5*c.growth {
				b.Errorf("it grew %.1f times, from %.2f to %.2f ms", large/small, small, large)
			}
		})
	}
}
