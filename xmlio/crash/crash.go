// Package crash lets a program handle a panic in any goroutine that xmlearn's packages start.
package crash

import (
	"runtime/debug"
	"sync/atomic"
)

var handler atomic.Pointer[func(value any, stack []byte)]

// SetHandler installs h, which [HandlePanic] calls with the panic value and the formatted stack of
// the panicking goroutine. h must exit the process.
func SetHandler(h func(value any, stack []byte)) { handler.Store(&h) }

// HandlePanic must be the last call deferred by every goroutine's function, so that it runs before
// another goroutine is notified that the work is complete. Without a handler the panic continues.
func HandlePanic() {
	if h := handler.Load(); h != nil {
		if value := recover(); value != nil {
			(*h)(value, debug.Stack())
		}
	}
}
