package access

import (
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// maxClients bounds the memory of a Limiter.
const maxClients = 10_000

// A Limiter gives each client an allowance that refills.
type Limiter struct {
	PerSecond float64
	Burst     int

	mu      sync.Mutex
	clients map[string]*rate.Limiter
}

// Take uses up one of the client's allowance, and reports whether there was one.
func (l *Limiter) Take(client string, now time.Time) bool {
	return l.of(client, now).AllowN(now, 1)
}

// Spent reports whether the client has none left.
func (l *Limiter) Spent(client string, now time.Time) bool {
	return l.of(client, now).TokensAt(now) < 1
}

func (l *Limiter) of(client string, now time.Time) *rate.Limiter {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.clients[client] == nil && len(l.clients) >= maxClients {
		maps.DeleteFunc(l.clients, func(_ string, r *rate.Limiter) bool { return r.TokensAt(now) >= float64(l.Burst) })
		if len(l.clients) >= maxClients {
			client = "" // further clients share one allowance
		}
	}
	if l.clients == nil {
		l.clients = map[string]*rate.Limiter{}
	}
	if l.clients[client] == nil {
		l.clients[client] = rate.NewLimiter(rate.Limit(l.PerSecond), l.Burst)
	}
	return l.clients[client]
}

// Client names the client at an address. An IPv6 host changes its address within
// its /64 by the day, so that counts as one client, and so does all of loopback.
func Client(address netip.Addr) string {
	switch address = address.Unmap().WithZone(""); {
	case address.IsLoopback():
		return "127.0.0.1"
	case address.Is6():
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}
