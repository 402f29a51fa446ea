package mcp

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// It is well over largestArguments, so that a call with too much is answered under its own id.
const longestLine = 4 << 20

// Lines returns the transport for one message a line. It answers a line that is no message with an error, where
// the SDK's own would end the session and lose its recording. Out must take writes from several goroutines, as a file does.
func Lines(in io.Reader, out io.Writer) mcp.Transport {
	messages, checked := io.Pipe()
	go func() { checked.CloseWithError(passMessages(bufio.NewReaderSize(in, longestLine), checked, out)) }()
	return &mcp.IOTransport{Reader: messages, Writer: staysOpen{out}}
}

type staysOpen struct{ io.Writer }

func (staysOpen) Close() error { return nil }

func passMessages(in *bufio.Reader, checked, out io.Writer) error {
	const refusal = `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":%q}}` + "\n"
	for {
		line, err := in.ReadSlice('\n')
		tooLong := errors.Is(err, bufio.ErrBufferFull)
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = in.ReadSlice('\n')
		}
		var unsent error
		switch line = bytes.TrimSpace(line); {
		case tooLong:
			_, unsent = fmt.Fprintf(out, refusal, jsonrpc.CodeInvalidRequest, fmt.Sprintf("a line is over the limit of %d MB; send less at a time", longestLine>>20))
		case len(line) == 0:
		case !isMessage(line):
			_, unsent = fmt.Fprintf(out, refusal, jsonrpc.CodeParseError, "a line is not a JSON-RPC 2.0 message; send each message on a line of its own")
		default:
			_, unsent = fmt.Fprintf(checked, "%s\n", line)
		}
		if err = cmp.Or(unsent, err); err != nil {
			return err
		}
	}
}

func isMessage(line []byte) bool {
	_, err := jsonrpc.DecodeMessage(line)
	return err == nil && json.Valid(line)
}
