package store

import "context"

const scoutFile = "playbook-scout-report.json"

// UpdateScoutReport calls change with the scout's report, or nil, and stores what
// it returns. An error of change means that the file is damaged.
func (s *Files) UpdateScoutReport(ctx context.Context, change func([]byte) ([]byte, error)) (path string, _ error) {
	path = s.path(scoutFile)
	return path, s.locked(ctx, scoutFile, func() error {
		data, err := readFile(path)
		if err != nil {
			return err
		}
		if data, err = change(data); err != nil {
			return &DamagedError{path, err}
		}
		return writeFile(path, data)
	})
}
