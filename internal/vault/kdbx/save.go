package kdbx

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/surefoot/surefoot/internal/vault/kdbx/container"
)

// A change edits the document, or fails and leaves it alone. It is applied again if another program writes first.
type change struct {
	apply func() error
	err   error
}

// A queue collects the changes that arrive during a save, so that they share the next one.
type queue struct {
	mu      sync.Mutex
	waiting []*change
}

func (q *queue) add(c *change) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting = append(q.waiting, c)
}

func (q *queue) take() (changes []*change) {
	q.mu.Lock()
	defer q.mu.Unlock()
	changes, q.waiting = q.waiting, nil
	return changes
}

// mostTries bounds the saves that are begun again because another program wrote in the meantime.
const mostTries = 3

// change returns once the edit is in the file, by this call's save or by an earlier caller's.
func (d *Database) change(apply func() error) error {
	own := &change{apply: apply}
	d.queue.add(own)
	d.mu.Lock()
	defer d.mu.Unlock()
	if changes := d.queue.take(); len(changes) > 0 {
		err := d.file.locked(func() (err error) {
			for range mostTries {
				if err = d.save(changes); !errors.Is(err, errChangedMeanwhile) {
					break
				}
			}
			return err
		})
		for _, c := range changes {
			if err != nil {
				c.err = err
			}
		}
	}
	return d.named(own.err)
}

func (d *Database) save(changes []*change) error {
	if err := d.refresh(); err != nil {
		return err
	}
	for _, c := range changes {
		c.err = c.apply()
	}
	if !d.doc.edited {
		return nil
	}
	data, err := d.encode()
	if err == nil && !d.backedUp {
		err = d.file.backUp(d.data)
		d.backedUp = err == nil
	}
	if err == nil {
		err = d.file.replace(d.data, data)
	}
	if err == nil {
		d.data, d.doc.edited = data, false
		return nil
	}
	// What is not in the file must not be seen, or ride on a later save.
	doc, undoing := decode(d.data, d.key)
	if undoing == nil {
		d.doc = doc
	}
	return errors.Join(err, undoing)
}

// encode returns the file's next content, after decrypting it again. The slower comparison of all XML
// elements is made once for each file that is read, since later saves add only what this package writes.
func (d *Database) encode() ([]byte, error) {
	if major, minor := d.doc.file.Version(); minor > 1 {
		return nil, fmt.Errorf("%w: KDBX %d.%d is newer than this surefoot; update surefoot, or save to another database", ErrWouldLose, major, minor)
	}
	data, err := d.doc.encode(d.key)
	if err != nil {
		return nil, err
	}
	again, err := container.Decrypt(data, d.key)
	if len(data) > container.MaxSize || errors.Is(err, ErrLimit) {
		return nil, container.ErrTooLarge
	}
	same := err == nil && again.Equal(d.doc.file)
	if same && !d.doc.compared {
		doc, err := parse(again)
		same = err == nil && sameContent(doc.xml.Root(), d.doc.xml.Root())
	}
	if !same {
		return nil, fmt.Errorf("%w: a trial copy does not read back the same; save it once in KeePassXC, or save to another database", ErrWouldLose)
	}
	d.doc.compared = true
	return data, nil
}

// CheckWritable makes a trial of a save, and leaves nothing behind.
func (d *Database) CheckWritable() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.named(d.file.locked(func() error {
		if err := d.refresh(); err != nil {
			return err
		}
		data, err := d.encode()
		if err != nil {
			return err
		}
		// The first save needs room for the backup too.
		return d.file.try(slices.Concat(data, d.data))
	}))
}
