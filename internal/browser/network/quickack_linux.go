package network

import (
	"net"

	"golang.org/x/sys/unix"
)

// acknowledgeAtOnce is called after each write to a server. Some servers hold an answer's body back until its
// headers are acknowledged, which Linux would put off for 40 ms on a connection that has just sent something.
func acknowledgeAtOnce(conn net.Conn) {
	if tcp, ok := conn.(*net.TCPConn); ok {
		if raw, err := tcp.SyscallConn(); err == nil {
			_ = raw.Control(func(socket uintptr) { _ = unix.SetsockoptInt(int(socket), unix.IPPROTO_TCP, unix.TCP_QUICKACK, 1) })
		}
	}
}
