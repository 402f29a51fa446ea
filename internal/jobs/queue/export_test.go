package queue

import "testing"

// Exec lets a test make the time pass for a row.
func (q *Queue) Exec(t *testing.T, statement string) {
	t.Helper()
	if _, err := q.db.ExecContext(t.Context(), statement); err != nil {
		t.Error(err)
	}
}

// Sealed returns the encrypted request of the only job.
func (q *Queue) Sealed(t *testing.T) (sealed []byte) {
	t.Helper()
	if err := q.db.QueryRowContext(t.Context(), `SELECT sealed FROM surefoot_resets`).Scan(&sealed); err != nil {
		t.Fatal(err)
	}
	return sealed
}

// Count returns the number of jobs that meet a condition.
func (q *Queue) Count(t *testing.T, where string) (n int) {
	t.Helper()
	if err := q.db.QueryRowContext(t.Context(), `SELECT count(*) FROM surefoot_resets WHERE `+where).Scan(&n); err != nil {
		t.Fatal(err)
	}
	return n
}
