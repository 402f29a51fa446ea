//go:build !linux

package network

import "net"

func acknowledgeAtOnce(net.Conn) {}
