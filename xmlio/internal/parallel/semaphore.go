package parallel

import "sync/atomic"

// A Semaphore bounds the number of goroutines that parse at once. Chunks use the permits that no
// worker holds.
type Semaphore struct {
	permits     chan struct{}
	workerCount atomic.Int64 // workers between Acquire and Release
}

// NewSemaphore returns a Semaphore with n permits.
func NewSemaphore(n int) *Semaphore { return &Semaphore{permits: make(chan struct{}, n)} }

// Acquire takes a permit for a worker, and blocks while none is free.
func (s *Semaphore) Acquire() {
	s.workerCount.Add(1)
	s.permits <- struct{}{}
}

// Release returns the permit that Acquire took.
func (s *Semaphore) Release() {
	<-s.permits
	s.workerCount.Add(-1)
}

// countSpare returns the idle permits per worker, rounded up. A nil Semaphore has none.
func (s *Semaphore) countSpare() int {
	if s == nil {
		return 0
	}
	return (cap(s.permits) - 1) / max(int(s.workerCount.Load()), 1)
}

// runWithPermit runs work under an idle permit or under workerPermit, a channel of capacity 1 that
// represents the permit of the worker that is waiting for work.
func (s *Semaphore) runWithPermit(workerPermit chan struct{}, work func()) {
	permit := workerPermit
	select {
	case workerPermit <- struct{}{}:
	case s.permits <- struct{}{}:
		permit = s.permits
	}
	work()
	<-permit
}
