// Package schemas holds the JSON Schemas of playbooks and action caches, and the
// tests that keep them true. It exports nothing and imports nothing.
package schemas
