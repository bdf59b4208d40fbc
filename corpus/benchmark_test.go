package corpus

import (
	"os"
	"path/filepath"
	"testing"
)

// BenchmarkRead reads, from memory, each directory that the glob in XMLEARN_COLLECTIONS matches.
func BenchmarkRead(b *testing.B) {
	directories, _ := filepath.Glob(os.Getenv("XMLEARN_COLLECTIONS"))
	if len(directories) == 0 {
		b.Skip("XMLEARN_COLLECTIONS matches no directory")
	}
	for _, directory := range directories {
		b.Run(directory, func(b *testing.B) {
			extracts, _, err := At(directory).Extract(b.Context(), nil)
			if err != nil {
				b.Fatal(err)
			}
			inMemory := Of()
			for _, extract := range extracts {
				inMemory.Sources = append(inMemory.Sources, extract.Source())
			}
			b.SetBytes(inMemory.Size())
			for b.Loop() {
				if _, _, err := inMemory.Read(b.Context()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
