package storetest

import (
	"fmt"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/flow/audit"
	"github.com/surefoot/surefoot/internal/flow/history"
	"github.com/surefoot/surefoot/internal/flow/report"
)

// A busy flow does not push another's runs out, and no run is lost to one that ends at the same time.
func testHistory(t *testing.T, s Store) {
	rare := history.Run{Time: now, RunID: "rare", Tenant: "elm", Outcome: report.Failed, ReasonCode: report.ElementChanged, Reason: "line\nbreak\x00"}
	check(t, s.AddHistory(t.Context(), "a.example", rare))
	for i := range 3 * history.PerFlow {
		check(t, s.AddHistory(t.Context(), "a.example", history.Run{Time: now, RunID: fmt.Sprint(i), Outcome: report.Success}))
	}
	runs, err := s.History(t.Context(), "a.example")
	if err != nil || len(runs) != 1+history.PerFlow || runs[0] != rare || runs[history.PerFlow].RunID != fmt.Sprint(3*history.PerFlow-1) {
		t.Errorf("got %+v, %v", runs, err)
	}

	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			if err := s.AddHistory(t.Context(), "b.example", rare); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if runs, err := s.History(t.Context(), "b.example"); len(runs) != 8 {
		t.Errorf("got %d runs, %v", len(runs), err)
	}
	if runs, err := s.History(t.Context(), "c.example"); len(runs) > 0 || err != nil {
		t.Errorf("an unknown site has %+v, %v", runs, err)
	}
}

func testAudit(t *testing.T, s Store) {
	entries := []audit.Entry{
		{Time: now, Client: "127.0.0.1", Action: "set-golden", Site: "a.example", Status: 403},
		{Time: now.Add(1), Source: audit.Command, Action: "rename", Site: "b.example", Changes: []audit.Change{{What: "name", From: "Old\x00", To: "Neu Ä"}}},
		{Time: now.Add(1), Source: audit.Run, Action: "three-strikes", Site: "a.example"},
		{Time: now.Add(time.Hour), Source: audit.Server, Action: "enrol"},
	}
	check(t, s.Audit(t.Context()))
	check(t, s.Audit(t.Context(), entries[3]))
	check(t, s.Audit(t.Context(), entries[:3]...))
	for q, want := range map[audit.Query][]int{
		{}: {3, 2, 1, 0}, {Limit: 2}: {3, 2}, {Until: now.Add(1)}: {2, 1, 0}, {Until: now}: {0}, {Site: "a.example", Limit: 1}: {2},
		{Source: audit.Server}: {3, 0}, {Search: "neu ä OLD"}: {1}, {Search: "set golden refused"}: {0}, {Search: "%"}: {},
	} {
		wanted := []audit.Entry{}
		for _, i := range want {
			wanted = append(wanted, entries[i])
		}
		if got, err := s.ReadAudit(t.Context(), q); err != nil || !reflect.DeepEqual(got, wanted) {
			t.Errorf("%+v picks %+v, %v", q, got, err)
		}
	}

	huge := audit.Entry{Time: now.Add(2 * time.Hour), Action: "annotate"}
	for range 500 {
		huge.Changes = append(huge.Changes, audit.Change{What: "note", From: strings.Repeat("é", 4000)})
	}
	check(t, s.Audit(t.Context(), huge))
	got, err := s.ReadAudit(t.Context(), audit.Query{Limit: 1})
	if check(t, err); len(got[0].Changes) != 51 || got[0].Changes[50].To != "450" || !strings.HasSuffix(got[0].Changes[0].From, "é…") {
		t.Errorf("a huge entry has %d changes", len(got[0].Changes))
	}
}
