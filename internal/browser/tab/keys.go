package tab

import (
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"

	"github.com/surefoot/surefoot/internal/page/keys"
)

func keyEvent(kind input.DispatchKeyEventType, key keys.Key) input.DispatchKeyEventParams {
	return input.DispatchKeyEventParams{Type: kind, Key: key.Name, Code: key.Code, WindowsVirtualKeyCode: key.KeyCode, Modifiers: key.Modifiers}
}

func keyUp(s *session, key keys.Key) answer[cdp.Empty] {
	return send(s, input.DispatchKeyEvent, keyEvent(input.DispatchKeyEventTypeKeyUp, key))
}

// keyPress sends a key, with any editing commands that go with it.
func keyPress(s *session, key keys.Key, commands ...string) []answer[cdp.Empty] {
	down := keyEvent(input.DispatchKeyEventTypeKeyDown, key)
	down.Text, down.Commands = key.Text, commands
	return []answer[cdp.Empty]{send(s, input.DispatchKeyEvent, down), keyUp(s, key)}
}

var (
	deleteKey, _ = keys.Parse("Delete")
	endKey, _    = keys.Parse("End")
)
