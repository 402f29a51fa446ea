package suite

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/front/suite/redact"
)

// A record writes what a test leaves behind, without the secrets that any test is known to have typed.
type record struct {
	*Test
	set *redact.Set
	out *Outcome
}

// keep writes the test's decisions and what it has learned, and counts them in its outcome.
func (t *Test) keep(ctx context.Context, out *Outcome) (err error) {
	typed := t.secrets.typed(t.steps)
	if len(typed)+len(t.steps) == 0 {
		return nil
	}
	t.folder.ignore()
	shared := t.folder.shared().Update(ctx, typed, func(set *redact.Set, added []string) {
		for _, secret := range t.secrets.restored {
			set.Add(secret)
		}
		r := record{t, set, out}
		keys := r.keys()
		err = errors.Join(r.hideInLog(ctx, added), r.log(ctx, keys))
		if !out.Frozen {
			err = errors.Join(r.learn(ctx, keys, typed), err)
		}
	})
	if out.Frozen {
		return nil // its checkout may well be read-only
	}
	if err == nil && len(typed) > 0 {
		return shared
	}
	return err
}

func (r record) hider(s *Step) *redact.Hider {
	return &redact.Hider{Set: r.set, Named: slices.Clone(s.named)}
}

// keys returns where each step is stored. Its words may hold a secret that was typed only after it began.
func (r record) keys() map[*Step]cachefile.Key {
	keys, uses := map[*Step]cachefile.Key{}, map[string]int{}
	for _, s := range r.steps {
		key, hider := s.entry.Key, r.hider(s)
		key.Intent = hider.Intent(key.Intent)
		if uses[key.Intent]++; key != s.entry.Key {
			key.Occurrence = uses[key.Intent]
		}
		keys[s], s.named = key, hider.Named
	}
	return keys
}

func (r record) log(ctx context.Context, keys map[*Step]cachefile.Key) error {
	var decisions []report.Decision
	for _, s := range r.steps {
		for _, d := range s.decisions {
			if d.Decision == report.Resolved && !r.out.Passed {
				d.Detail += "; not kept, as the test did not pass"
			}
			r.out.Counts.count(d)
			d.Intent, d.Occurrence = keys[s].Intent, keys[s].Occurrence
			decisions = append(decisions, r.hider(s).Decision(d))
		}
	}
	return r.folder.files.Log(ctx, decisions...)
}

// hideInLog takes new secrets out of what earlier tests have logged.
func (r record) hideInLog(ctx context.Context, secrets []string) error {
	if len(secrets) == 0 {
		return nil
	}
	mentions := redact.Mentions(secrets)
	return r.folder.files.RewriteLog(ctx, func(line []byte) []byte {
		if !mentions(string(line)) {
			return line
		}
		var d report.Decision
		hider := &redact.Hider{Set: r.set, Only: mentions}
		if json.Unmarshal(line, &d) != nil {
			return []byte(hider.Text(string(line)))
		}
		if hidden := hider.Decision(d); !reflect.DeepEqual(hidden, d) {
			line, _ = json.Marshal(hidden) // it was read from JSON
			line = append(line, '\n')
		}
		return line
	})
}

// learn puts the test's changes in the cache, and takes its secrets out of the entries of all tests, whether it passed or not.
func (r record) learn(ctx context.Context, keys map[*Step]cachefile.Key, secrets []string) error {
	var changed []*Step
	for _, s := range r.steps {
		if keys[s] != s.entry.Key {
			secrets = append(secrets, s.named...)
		}
		if r.out.Passed && (s.change != nil || s.fixChanged()) {
			changed = append(changed, s)
		}
	}
	// Most tests that type a password have nothing to write, and need not read the file anew.
	if cache, err := r.folder.Read(); len(changed) == 0 && (err != nil || !r.set.File(&cachefile.File{Entries: slices.Clone(cache.Entries)}, secrets)) {
		return nil
	}
	return r.folder.Update(ctx, func(cache *cachefile.File) (bool, error) {
		if r.set.File(cache, secrets); len(changed) > 0 {
			cache.DropOutdated(r.project, r.modelName())
		}
		for _, s := range changed {
			// The entry is read again, as a person may have reviewed it meanwhile.
			entry := cache.Get(r.movedTo(cache, s, keys[s]))
			if c := s.change; c != nil {
				learned := r.hider(s).Learned(c.Learned)
				if c.reason != "" && entry.Rejects(&learned) {
					continue
				}
				if entry.Replace(learned, c.reason, c.why); c.reason != "" {
					r.out.Counts.Healed++
				}
			}
			if s.mode == Heal && (s.fix == nil || entry.By == cachefile.ByHealer) {
				entry.Fix = s.fix
			}
			if entry.Known() {
				cache.Put(r.hider(s).Entry(entry))
			}
		}
		return true, nil
	})
}

// movedTo returns the key with check digits that hiding has given the step's entry, or else its usual one.
func (r record) movedTo(cache *cachefile.File, s *Step, usual cachefile.Key) cachefile.Key {
	if usual == s.entry.Key {
		return usual
	}
	var stored []string
	for i := range cache.Entries {
		if e := &cache.Entries[i]; e.Project == r.project && e.Test == r.name {
			stored = append(stored, e.Intent)
		}
	}
	key := s.entry.Key
	if key.Intent, _ = r.set.Checked(key.Intent, stored); key.Intent == "" {
		return usual
	}
	return key
}
