// Package scout writes playbooks for a list of sites, several at a time, and keeps the report on them.
//
// It imports the engine and the store.
package scout

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store"
)

// A Batch says how sites are scouted.
type Batch struct {
	Scout func(context.Context, site.Site) (reset.Scouted, error)
	Store store.Store
	// Folder keeps the report.
	Folder   *store.Files
	Parallel int
	// Replace also scouts the sites that have a playbook.
	Replace bool
	// OnEntry is called for each site once its result is known, on the caller's goroutine.
	OnEntry func(Entry)
}

// The report is written whole, so a long batch does not write it for each site.
const savingPause = time.Second

// Run returns the report on these sites, and the path of the one on all.
//
// If an earlier batch was interrupted at any of them, it goes on from there. Otherwise failed sites are tried again.
func (b *Batch) Run(ctx context.Context, sites []site.Site) (Report, string, error) {
	entries := make([]Entry, len(sites))
	lasting := context.WithoutCancel(ctx)
	save := func(read func(Report)) (string, error) {
		return b.Folder.UpdateScoutReport(lasting, func(data []byte) ([]byte, error) {
			stored, err := parse(data)
			if err != nil {
				return nil, err
			}
			read(stored)
			return stored.with(entries)
		})
	}
	if _, err := save(func(stored Report) { b.resume(lasting, entries, sites, stored) }); err != nil {
		return Report{}, "", err
	}

	var todo []int
	for i, entry := range entries {
		if entry.Result == Pending {
			todo = append(todo, i)
		} else {
			b.OnEntry(entry)
		}
	}
	type found struct {
		at    int
		entry Entry
	}
	results := make(chan found)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(b.Parallel)
	var trouble error
	go func() {
		defer close(results)
		for _, i := range todo {
			group.Go(func() error {
				entry, err := b.one(ctx, sites[i])
				results <- found{i, entry}
				return err
			})
		}
		trouble = group.Wait()
	}()
	saved := time.Now()
	for result := range results {
		if entries[result.at] = result.entry; result.entry.Result != Pending {
			b.OnEntry(result.entry)
		}
		if time.Since(saved) > savingPause {
			_, _ = save(func(Report) {}) // the last one reports any trouble
			saved = time.Now()
		}
	}
	path, err := save(func(Report) {})
	return newReport(entries), path, cmp.Or(trouble, err)
}

// resume fills in the entries: pending, but for what an interrupted batch has settled and the sites that have a playbook.
func (b *Batch) resume(ctx context.Context, entries []Entry, sites []site.Site, stored Report) {
	at := stored.index()
	interrupted := slices.ContainsFunc(sites, func(s site.Site) bool {
		i, known := at[s.Key]
		return known && stored.Sites[i].Result == Pending
	})
	for n, s := range sites {
		entries[n] = Entry{Site: s.Key, Result: Pending}
		if i, known := at[s.Key]; known && interrupted {
			entries[n] = stored.Sites[i]
		}
		if entries[n].Result == Pending && !b.Replace {
			if own, _ := b.Store.Playbook(ctx, s.Key); own != nil {
				entries[n] = kept(own, s.Key)
			}
		}
	}
}

// one scouts a site. An error would be the same for every site, and ends the batch.
func (b *Batch) one(ctx context.Context, s site.Site) (Entry, error) {
	entry, began := Entry{Site: s.Key, Result: Pending}, time.Now()
	// A damaged playbook is reported before any work is done for it.
	own, err := b.Store.Playbook(ctx, s.Key)
	var found reset.Scouted
	if err == nil {
		found, err = b.Scout(ctx, s)
	}
	book := found.Playbook
	if err == nil && book != nil {
		err = b.Store.UpdatePlaybook(ctx, s.Key, func(old *playbook.Playbook) (*playbook.Playbook, error) {
			if own = old; old != nil && !b.Replace {
				return old, nil // someone wrote it meanwhile
			}
			return book, nil
		})
	}
	entry.DurationMs, entry.ModelCalls = time.Since(began).Milliseconds(), found.Result.ModelCalls
	switch _, damaged := errors.AsType[*store.DamagedError](err); {
	case err == nil && own != nil && !b.Replace:
		return kept(own, s.Key), nil
	case err == nil && book != nil:
		entry.Result, entry.EntryURL, entry.LearnedFromAI = Written, site.Blur(book.EntryURL), book.LearnedFromAI
	case ctx.Err() != nil:
		return Entry{Site: s.Key, Result: Pending}, nil
	case damaged:
		entry.Result, entry.Cause, entry.Reason = Failed, string(report.BadInput), err.Error()
	case err != nil:
		return Entry{Site: s.Key, Result: Pending}, err
	default:
		reasons := append([]string{found.Result.Reason}, found.Result.Warnings...)
		entry.Result, entry.Cause, entry.Reason = Failed, causeOf(found.Result), strings.Join(reasons, "; ")
	}
	return entry, nil
}

func kept(book *playbook.Playbook, key string) Entry {
	return Entry{Site: key, Result: Kept, EntryURL: site.Blur(book.EntryURL), LearnedFromAI: book.LearnedFromAI}
}
