package server

// Resets configures the routes under /api/resets.
type Resets struct{}

// addResets registers them, with the scope access.Resets.
func (s *Server) addResets() {}
