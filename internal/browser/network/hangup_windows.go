package network

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

var wsaPoll = windows.NewLazySystemDLL("ws2_32.dll").NewProc("WSAPoll")

const pollRDNORM = 0x100

// hungUp reports whether the peer has closed a socket. It does not block.
func hungUp(socket uintptr) bool {
	polled := struct {
		socket          uintptr
		events, revents int16
	}{socket: socket, events: pollRDNORM}
	ready, _, _ := wsaPoll.Call(uintptr(unsafe.Pointer(&polled)), 1, 0)
	return int32(ready) < 0 || polled.revents&^pollRDNORM != 0
}
