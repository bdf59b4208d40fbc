package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// Below smallHeapBytes, garbage collection takes a quarter of the run time and saves little memory.
	smallHeapBytes = 20 << 20
	// Above largeHeapBytes, saving memory matters more than saving time.
	largeHeapBytes = 300 << 20
	// minHeapBytes is the runtime's minimum heap goal at GOGC=100.
	minHeapBytes = 4 << 20
)

// tuneGC sets the GC percentage from the live heap size after each cycle, unless GOGC is set.
func tuneGC() {
	if os.Getenv("GOGC") == "" {
		updateGCPercent(minHeapBytes)
	}
}

func updateGCPercent(liveBytes uint64) {
	percent := max(100, int(100*smallHeapBytes/max(liveBytes, minHeapBytes))-100)
	if liveBytes > largeHeapBytes {
		percent = 50
	}
	debug.SetGCPercent(percent)
	runtime.AddCleanup(new(*int), func(sample []metrics.Sample) {
		metrics.Read(sample)
		updateGCPercent(sample[0].Value.Uint64())
	}, []metrics.Sample{{Name: "/gc/heap/live:bytes"}})
}
