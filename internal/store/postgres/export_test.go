package postgres

import "time"

// Skew makes the store's machine wrong about the time.
func (s *Store) Skew(by time.Duration) {
	s.now = func() time.Time { return time.Now().Add(by) }
}
